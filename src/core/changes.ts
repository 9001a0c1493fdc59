export interface Change {
  id: string;
  type: string;
}
