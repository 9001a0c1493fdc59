const STYLES = {
  today: { hour: 'numeric', minute: '2-digit' },
  thisYear: { day: 'numeric', month: 'short' },
  earlier: { day: 'numeric', month: 'short', year: 'numeric' },
} as const;

/** Making a format takes much longer than drawing a row. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** As short as the time's distance from now allows. Empty for what is not a time. */
export function formatTime(iso: string, locale?: string): string {
  const [time, now] = [new Date(iso), new Date()];
  if (Number.isNaN(time.getTime())) return '';
  const isThisYear = time.getFullYear() === now.getFullYear();
  const style = time.toDateString() === now.toDateString() ? 'today' : isThisYear ? 'thisYear' : 'earlier';
  const format = formats.get(`${locale} ${style}`) ?? new Intl.DateTimeFormat(locale, STYLES[style]);
  formats.set(`${locale} ${style}`, format);
  return format.format(time);
}
