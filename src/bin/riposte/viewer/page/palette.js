// What each colour means.

const FIGHTER_COLOURS = ["#7cc4ff", "#ff9f7a", "#b9e07a", "#d9a6ff", "#6fe0d0", "#ffd98a", "#ff9ec7", "#a9b4ff", "#d3c4a5", "#9fe6a9"];

/** @param {number} index */
export function colourOf(index) {
  return FIGHTER_COLOURS[index % FIGHTER_COLOURS.length];
}

/** The colour and the name of each state that the engine reports. @type {Record<string, [string, string]>} */
export const STATES = {
  windup: ["#3fb68b", "windup"],
  active: ["#f0506e", "active"],
  recovery: ["#3d7fd9", "recovery"],
  hitstun: ["#e8c547", "hitstun"],
  launched: ["#ef9440", "launched"],
  guard_broken: ["#c2569b", "guard broken"],
  blockstun: ["#8d86b8", "blockstun"],
  guard: ["#55657d", "guard"],
  parry: ["#62e6f5", "parry window"],
  parry_recovery: ["#2f7480", "parry recovery"],
  free: ["#202733", "free"],
  dead: ["#10141a", "dead"],
};

export const HITSTOP = "#e9edf3";
export const COUNTER_WINDOW = "#d77bff";
export const INVULNERABLE = "#ffffff";
export const ARMOUR = "#c98a5a";
export const FORCED = "#ff7ab8";
export const METER_COLOURS = ["#7fdc8f", "#b9a4ff", "#ffe08a", "#6fd3ff"];
export const TOKEN = "#ffd257";
export const GUARD = "#8fd3ff";
export const STONE = "#2b3140";
export const STONE_EDGE = "#7a869c";
