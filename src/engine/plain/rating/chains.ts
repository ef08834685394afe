// Cycles, forcing chains, and cell and region chains. These are static: each link holds in the grid as it stands.
import { range } from "../../../core/lists.js";
import {
  candidateOf,
  cellsOfClaims,
  type Claim,
  CLAIMS,
  claimText,
  hypothesesOf,
  isOn,
  lengthPrice,
  linkText,
  off,
  offerRefuted,
  on,
  opposite,
} from "./claims.js";
import { cellOf, type Need } from "./geometry.js";
import type { Grid } from "./grid.js";
import { type Look, type Offers, type Reason, renamed, TENTH, type Why } from "./offers.js";
import { cellNames, nameOfCell } from "./wording.js";

/** Which needs give links: houses only, strong ones in cells and weak ones in houses, or all. */
type Links = "one-digit" | "bivalue" | "all";

/** The length of a chain that does not exist. Longer chains do not count, since the kernel keeps a length in a byte. */
const ENDLESS = 255;

/** For each claim, those that follow from it. */
function linkClaims(grid: Grid, links: Links): Claim[][] {
  const implied = range(CLAIMS).map((): Claim[] => []);
  for (const need of grid.geometry.needs) {
    const options = grid.optionsOf(need);
    const isStrong = options.length === 2 && links !== (need.kind === "cell" ? "one-digit" : "bivalue");
    const isWeak = need.kind !== "cell" || links === "all";
    for (const candidate of options) {
      for (const rival of options) {
        if (rival !== candidate && isStrong) implied[off(candidate)]!.push(on(rival));
        if (rival !== candidate && isWeak) implied[on(candidate)]!.push(off(rival));
      }
    }
  }
  return implied;
}

/** Sets the nodes in the shortest chain from the hypothesis to each claim. */
function measureChains(implied: readonly Claim[][], hypothesis: Claim, lengths: Uint8Array): void {
  lengths.fill(ENDLESS)[hypothesis] = 1;
  const queue = [hypothesis];
  for (const claim of queue) {
    for (const next of implied[claim]!) {
      if (lengths[claim]! + 1 >= lengths[next]!) continue;
      lengths[next] = lengths[claim]! + 1;
      queue.push(next);
    }
  }
}

/** The claims of a shortest chain, from the hypothesis to `end`. */
function chainTo(implied: readonly Claim[][], hypothesis: Claim, end: Claim): Claim[] {
  const lengths = new Uint8Array(CLAIMS);
  measureChains(implied, hypothesis, lengths);
  const chain = [end];
  while (chain[0] !== hypothesis)
    chain.unshift(
      implied.findIndex((next, claim) => lengths[claim] === lengths[chain[0]!]! - 1 && next.includes(chain[0]!)),
    );
  return chain;
}

/** All but the first claim. */
function linksText(grid: Grid, chain: readonly Claim[]): string {
  return chain
    .slice(1)
    .map((claim, at) => linkText(grid, claim, [chain[at]!]))
    .join(", ");
}

function chainReason(grid: Grid, chain: readonly Claim[], ending: string): Reason {
  return { cells: cellsOfClaims(chain), text: `if ${claimText(chain[0]!)}, then ${linksText(grid, chain)}. ${ending}` };
}

/** If with a candidate off a rival in a house is on, the chain closes, and the house's other rivals go. */
function offerCycles(
  grid: Grid,
  offers: Offers,
  implied: readonly Claim[][],
  hypothesis: Claim,
  lengths: Uint8Array,
  price: number,
): void {
  const candidate = candidateOf(hypothesis);
  for (const need of grid.geometry.needsOf[candidate]!) {
    const rivals = need.kind === "cell" ? [] : grid.optionsOf(need).filter((option) => option !== candidate);
    for (const end of rivals) {
      const nodes = lengths[on(end)]!;
      if (nodes === ENDLESS) continue;
      const why: Why = () => {
        const ending = `One of ${cellNames([candidate, end].map(cellOf), "and")} must be the ${(end % 9) + 1} of ${need.house!.name}`;
        return chainReason(grid, chainTo(implied, hypothesis, on(end)), ending);
      };
      for (const other of rivals) if (other !== end) offerRefuted(offers, on(other), price + lengthPrice(nodes), why);
    }
  }
}

/** Cycles, and chains from a hypothesis to its opposite. Bivalue links count only as cycles. */
export function chains(links: Links): Look {
  return (grid, offers, price) => {
    const implied = linkClaims(grid, links);
    const lengths = new Uint8Array(CLAIMS);
    const openPrice = links === "one-digit" ? price + TENTH : price;
    for (const hypothesis of hypothesesOf(grid)) {
      measureChains(implied, hypothesis, lengths);
      if (!isOn(hypothesis)) offerCycles(grid, offers, implied, hypothesis, lengths, price);
      const nodes = lengths[opposite(hypothesis)]!;
      if (nodes === ENDLESS || links === "bivalue") continue;
      offerRefuted(offers, hypothesis, openPrice + lengthPrice(nodes), () =>
        chainReason(grid, chainTo(implied, hypothesis, opposite(hypothesis)), "That is a contradiction"),
      );
    }
  };
}

function branchingReason(grid: Grid, implied: readonly Claim[][], hypothesis: Claim, need: Need): Reason {
  const branches = grid.optionsOf(need).map((option) => chainTo(implied, hypothesis, off(option)));
  const first = need.candidates[0]!;
  const lack = need.house
    ? `no place for ${(first % 9) + 1} in ${need.house.name}`
    : `no digit for ${nameOfCell(cellOf(first))}`;
  return {
    cells: cellsOfClaims(branches.flat()),
    text: `if ${claimText(hypothesis)}, then ${branches.map((chain) => linksText(grid, chain)).join("; and also ")}. That leaves ${lack}`,
  };
}

/** Every option of a need puts a candidate off. Read backwards, these are chains from it that leave the need empty. */
export const branchingChains: Look = (grid, offers, price) => {
  const implied = linkClaims(grid, "all");
  const lengths = new Uint8Array(CLAIMS);
  const branchings = grid.geometry.needs
    .map((need) => ({
      need,
      options: grid.optionsOf(need),
      asked: need.kind === "cell" ? price : renamed(price, "region-chain"),
    }))
    .filter(({ options }) => options.length > 0);
  for (const hypothesis of hypothesesOf(grid).filter(isOn)) {
    measureChains(implied, hypothesis, lengths);
    for (const { need, options, asked } of branchings) {
      const nodes = options.reduce((total, option) => total + lengths[off(option)]!, 0);
      if (nodes < ENDLESS)
        offerRefuted(offers, hypothesis, asked + lengthPrice(nodes), () =>
          branchingReason(grid, implied, hypothesis, need),
        );
    }
  }
};
