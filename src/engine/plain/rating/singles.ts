// Steps that rest on one need: singles, pointing and claiming.
import { bitsOf, cellOf, type Need } from "./geometry.js";
import type { Look, Reason } from "./offers.js";
import { cellNames, nameOfCell } from "./wording.js";

export const lastCells: Look = (grid, offers, price) => {
  for (const house of grid.geometry.houses) {
    const [cell, another] = grid.blanksOf(house);
    if (cell === undefined || another !== undefined) continue;
    offers.place(cell * 9 + bitsOf(grid.digitsOf(cell))[0]!, price, () => ({
      cells: house.cells,
      text: `${nameOfCell(cell)} is the last blank in ${house.name}`,
    }));
  }
};

type Where = "box" | "line" | "cell";

function isIn({ kind }: Need, where: Where): boolean {
  return where === (kind === "row" || kind === "column" ? "line" : kind);
}

function singleReason({ house }: Need, candidate: number): Reason {
  const cell = cellOf(candidate);
  return house
    ? { cells: house.cells, text: `${(candidate % 9) + 1} has only one place left in ${house.name}` }
    : { cells: [cell], text: `every other digit is ruled out at ${nameOfCell(cell)}` };
}

export function singles(where: Where): Look {
  return (grid, offers, price) => {
    for (const need of grid.geometry.needs) {
      const options = isIn(need, where) ? grid.optionsOf(need) : [];
      if (options.length !== 1) continue;
      offers.place(options[0]!, price, () => singleReason(need, options[0]!));
    }
  };
}

/** A cell that sees all of a digit's places in a house cannot have it. A direct step must leave a hidden single. */
export function lockedDigits(where: Where, { isDirect = false } = {}): Look {
  return (grid, offers, price) => {
    for (const need of grid.geometry.needs) {
      const options = isIn(need, where) ? grid.optionsOf(need) : [];
      if (options.length === 0 || options.length > 3) continue;
      const digit = options[0]! % 9;
      const victims = grid.placesSeeing(options.map(cellOf), digit);
      const leavesSingle = (victim: number): boolean => {
        const house = grid.geometry.housesOf[victim]!.find(({ kind }) => kind === need.kind)!;
        return grid.placesAmong(house.cells, digit).filter((cell) => !victims.includes(cell)).length === 1;
      };
      offers.add(isDirect ? victims.filter(leavesSingle) : victims, 1 << digit, price, () => ({
        cells: options.map(cellOf),
        text: `${digit + 1} can only be in ${cellNames(options.map(cellOf), "or")} in ${need.house!.name}`,
      }));
    }
  };
}
