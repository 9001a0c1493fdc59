/** A FileReader's result, as a promise. */
export function readBlob(blob: Blob, method: 'readAsText' | 'readAsDataURL'): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}
