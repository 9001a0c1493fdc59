/** Whose limits a request counts against. */
export interface Payer {
  id: string;
  /** For a visitor, who can take a new identity at will: stands for their address, where that is known. */
  place?: string;
}

export const EVERYONE = '*';

export interface Allowance {
  whose: 'own' | 'address' | 'all';
  /** What it is counted under. */
  key: string;
  limit: number;
}

/** The part of a server's limit that the visitors at one address get together, unless one person's is more. */
const ADDRESS_SHARE = 1 / 4;

/** A limit's allowances for this payer, from the narrowest to the widest. */
export function allowancesOf({ id, place }: Payer, perPerson: number, inAll: number): Allowance[] {
  const shared = Math.max(perPerson, Math.ceil(inAll * ADDRESS_SHARE));
  return [
    { whose: 'own', key: id, limit: perPerson },
    ...(place ? [{ whose: 'address', key: place, limit: shared } as const] : []),
    { whose: 'all', key: EVERYONE, limit: inAll },
  ];
}
