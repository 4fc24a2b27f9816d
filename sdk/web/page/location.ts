import { useEffect } from "preact/hooks";
import { Signal } from "./signal.js";

export const place = new Signal(new URL(location.href));

export function go(href: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", href);
  else history.pushState(null, "", href);
  if (!replace) scrollTo(0, 0);
  place.value = new URL(location.href);
}

/** A path with a query, which leaves out what is empty. */
export function linkTo(path: string[], query: Record<string, string | undefined> = {}): string {
  const entries = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
  const search = `${new URLSearchParams(entries)}`;
  return `/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Opens the page's own links without loading it again. */
export function followLinks(): void {
  addEventListener("popstate", () => {
    place.value = new URL(location.href);
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.getAttribute("href")?.startsWith("/") || modified) return;
    event.preventDefault();
    go(link.href);
  });
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Odeon`;
  }, [title]);
}
