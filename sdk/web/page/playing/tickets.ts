// The seats' tokens that this browser has, so that a reload keeps a seat.

import { Memory } from "../memory.js";
import { token } from "../server.js";

const MOST_MATCHES = 100;

export interface Ticket {
  seatToken: string;
  /** The tokens of friends' seats, by seat. */
  invitations: Record<number, string>;
}

// A tab has its own as well, so that two can play each other in one browser.
const memories = (["sessionStorage", "localStorage"] as const).map(
  (store) => new Memory<[string, Ticket][]>("tickets", [], store),
);

export function keepTicket(matchId: string, ticket: Ticket): void {
  for (const [at, memory] of memories.entries()) {
    const tickets = new Map(memory.value);
    if (at === 0 || !tickets.has(matchId)) tickets.set(matchId, ticket);
    memory.value = [...tickets].slice(-MOST_MATCHES);
  }
}

export function ticketFor(matchId: string): Ticket | undefined {
  return memories.flatMap((memory) => memory.value).find(([id]) => id === matchId)?.[1];
}

/** A browser sends no fragment to the server, so the token is in no log. */
export function invitationLink(matchId: string, seatToken: string): string {
  return `${location.origin}/matches/${matchId}#seat=${encodeURIComponent(seatToken)}`;
}

/** Takes an invitation out of the address, so that the address can be shared with watchers. */
export function acceptInvitation(matchId: string): void {
  const seatToken = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!seatToken) return;
  keepTicket(matchId, { seatToken, invitations: {} });
  history.replaceState(null, "", location.pathname);
}

/** For calls about that match. A seat's token will do where guests are not admitted. */
export function tokenFor(matchId: string): string | undefined {
  return token.value || ticketFor(matchId)?.seatToken;
}
