/** The parts of a scheduled task's brief, after its title. */

export const BRIEF_PARTS = ["instructions", "inputs", "output", "if_blocked"] as const;
