/**
 * The colour theme: light, dark or the system's. It is stored in this browser, not in the profile.
 */
import { create } from "zustand";
import { persist } from "zustand/middleware";

export const THEMES = ["system", "light", "dark"] as const;

export type Theme = (typeof THEMES)[number];

export const useTheme = create(
  persist((): { theme: Theme } => ({ theme: "system" }), { name: "ally.theme" }),
);

const DARK_WHEN = { system: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };

/** Applies a theme to the page, and to the bar that a phone draws above it. */
export function applyTheme(theme: Theme) {
  document.documentElement.dataset.theme = theme;
  document.getElementById("dark-bar")?.setAttribute("media", DARK_WHEN[theme]);
}
