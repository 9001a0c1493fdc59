/** An adapter's error that quotes nothing from its backend or its options, so that the server may pass it on. */
export class OwnError extends Error {}
