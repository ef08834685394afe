// What all chains share.
import { type Cell, cellOf, type Need } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Offers, TENTH, type Why } from "./offers.js";
import { nameOfCell } from "./wording.js";

/** That a candidate is on (candidate * 2 + 1) or off (candidate * 2). */
export type Claim = number;

export const CLAIMS = 81 * 9 * 2;

export function on(candidate: number): Claim {
  return candidate * 2 + 1;
}

export function off(candidate: number): Claim {
  return candidate * 2;
}

export function isOn(claim: Claim): boolean {
  return claim % 2 === 1;
}

export function opposite(claim: Claim): Claim {
  return claim ^ 1;
}

export function candidateOf(claim: Claim): number {
  return claim >> 1;
}

/** For each candidate left, the claim that the solution denies. No chain can refute the other, so it is never tried. */
export function hypothesesOf(grid: Grid): Claim[] {
  return grid.candidates().map((candidate) => (grid.isTrue(candidate) ? off(candidate) : on(candidate)));
}

/** A tenth for each of 4, 6, 8, 12, 16, 24... that the nodes between a chain's two ends outnumber. */
export function lengthPrice(nodes: number): number {
  let price = 0;
  for (let bound = 4; nodes - 2 > bound; bound += 1 << (30 - Math.clz32(bound))) price += TENTH;
  return price;
}

export function offerRefuted(offers: Offers, claim: Claim, price: number, why: Why): void {
  const bit = 1 << (candidateOf(claim) % 9);
  offers.add([cellOf(candidateOf(claim))], isOn(claim) ? bit : ~bit, price, why);
}

export function cellsOfClaims(claims: readonly Claim[]): Cell[] {
  return claims.map((claim) => cellOf(candidateOf(claim)));
}

export function claimText(claim: Claim): string {
  const candidate = candidateOf(claim);
  return `${nameOfCell(cellOf(candidate))} is ${isOn(claim) ? "" : "not "}${(candidate % 9) + 1}`;
}

/** A claim that follows from its `causes`, with the house in which it does, if that is not its own cell. */
export function linkText(grid: Grid, claim: Claim, causes: readonly Claim[]): string {
  const isLink = (need: Need): boolean =>
    causes.every((cause) => need.candidates.includes(candidateOf(cause))) &&
    (!isOn(claim) || grid.optionsOf(need).length === causes.length + 1);
  const { house } = grid.geometry.needsOf[candidateOf(claim)]!.find(isLink)!;
  return house ? `${claimText(claim)} (${house.name})` : claimText(claim);
}
