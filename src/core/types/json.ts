/** JSON, and the open records of it that an author fills. */

export type Json = string | number | boolean | null | JsonList | { readonly [key: string]: Json | undefined };

/** As `readonly Json[]` it would be endless for a type that maps it, and an app that checks our declarations would not build. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface JsonList extends ReadonlyArray<Json> {}

/** More fields for the body of a request. */
export type RequestFields = Readonly<Record<string, Json | undefined>>;

export type ModeSettings = Readonly<Record<string, Json>>;
export type SettingsByMode = Readonly<Record<string, ModeSettings>>;
