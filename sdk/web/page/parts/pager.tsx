import { useState } from "preact/hooks";

export interface Paging {
  pageToken: string;
  tokens: string[];
  set: (tokens: string[]) => void;
}

export function usePaging(): Paging {
  const [tokens, set] = useState<string[]>([]);
  return { pageToken: tokens.at(-1) ?? "", tokens, set };
}

export function Pager({ paging: { tokens, set }, next }: { paging: Paging; next: string }) {
  if (tokens.length === 0 && !next) return null;
  return (
    <p class="row">
      <button type="button" disabled={tokens.length === 0} onClick={() => set(tokens.slice(0, -1))}>
        Previous page
      </button>
      <button type="button" disabled={!next} onClick={() => set([...tokens, next])}>
        Next page
      </button>
    </p>
  );
}
