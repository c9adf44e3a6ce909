/** Replaces the current URL with another, once. */
import { useNavigate, type NavigateOptions } from "@tanstack/react-router";
import { useEffect, useEffectEvent } from "react";

// The router's own `Navigate` goes again on each render, for ever while a screen's code loads.
export function Redirect({ link }: { link: NavigateOptions }) {
  const navigate = useNavigate();
  const go = useEffectEvent(() => void navigate({ ...link, replace: true }));
  useEffect(() => go(), []);
  return null;
}
