// Dynamic chains: each consequence of a hypothesis changes the grid for the next, until a candidate is both on and off.
// The length depends on the order in which they are drawn, which is the same in the kernel.
import { sum } from "../../../core/lists.js";
import {
  candidateOf,
  cellsOfClaims,
  type Claim,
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
import type { Need } from "./geometry.js";
import { Grid } from "./grid.js";
import type { Look, Reason } from "./offers.js";

/** The claims drawn, in order, each with those it rests on. */
type Causes = Map<Claim, readonly Claim[]>;

interface Refutation {
  causes: Causes;
  /** Its opposite was drawn before it. */
  last: Claim;
}

/** The claim, and all that it rests on. */
function nodesTo(causes: Causes, last: Claim): Set<Claim> {
  const nodes = new Set([last]);
  for (const claim of nodes) for (const cause of causes.get(claim)!) nodes.add(cause);
  return nodes;
}

/** To the first contradiction, if there is one. `options` has those of each need. */
function refute(hypothesis: Claim, needsOf: readonly Need[][], options: readonly number[][]): Refutation | undefined {
  const causes: Causes = new Map([[hypothesis, []]]);
  const left = options.slice();
  for (const claim of causes.keys()) {
    const candidate = candidateOf(claim);
    for (const { index } of needsOf[candidate]!) {
      const rivals = left[index]!.filter((option) => option !== candidate);
      if (!isOn(claim)) left[index] = rivals;
      if (!isOn(claim) && rivals.length !== 1) continue;
      for (const rival of rivals) {
        const next = isOn(claim) ? off(rival) : on(rival);
        if (causes.has(next)) continue;
        causes.set(next, isOn(claim) ? [claim] : options[index]!.filter((option) => option !== rival).map(off));
        if (causes.has(opposite(next))) return { causes, last: next };
      }
    }
  }
  return undefined;
}

function reasonFor(grid: Grid, { causes, last }: Refutation, chains: readonly ReadonlySet<Claim>[]): Reason {
  const claims = [...causes.keys()].filter((claim) => chains.some((nodes) => nodes.has(claim)));
  const links = claims.slice(1).map((claim) => linkText(grid, claim, causes.get(claim)!));
  return {
    cells: cellsOfClaims(claims),
    text: `if ${claimText(claims[0]!)}, then ${links.join(", ")}. That contradicts "${claimText(opposite(last))}"`,
  };
}

/** Without the needs of cells a chain keeps to one digit, and is a Nishio. */
export function dynamicChains(links: "one-digit" | "all"): Look {
  return (grid, offers, price) => {
    const needsOf = grid.geometry.needsOf.map((needs) =>
      needs.filter(({ kind }) => links === "all" || kind !== "cell"),
    );
    const options = grid.geometry.needs.map((need) => grid.optionsOf(need));
    for (const hypothesis of hypothesesOf(grid)) {
      const refutation = refute(hypothesis, needsOf, options);
      if (!refutation) continue;
      const chains = [refutation.last, opposite(refutation.last)].map((end) => nodesTo(refutation.causes, end));
      const asked = price + lengthPrice(sum(chains.map(({ size }) => size)));
      offerRefuted(offers, hypothesis, asked, () => reasonFor(grid, refutation, chains));
    }
  };
}
