/** Mom's library, as `mom run` provides it. */
declare const mom: Record<string, any>;

declare const console: { log(...values: unknown[]): void };
