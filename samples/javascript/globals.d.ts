/** Mom's library, as `mom run` provides it. */
declare const mom: Record<string, any>;
