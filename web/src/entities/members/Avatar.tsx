/** A member's picture: a round initial for a person, a square one for an agent. */
import clsx from "clsx";
import { Bot } from "lucide-react";
import type { Member } from "@/api";

const SIZES = { small: "size-5 text-[0.625rem]", normal: "size-8 text-sm" };
const HUES = [25, 65, 145, 190, 235, 280, 320, 355];

export function Avatar({
  member,
  size = "normal",
}: {
  member?: Member;
  size?: keyof typeof SIZES;
}) {
  const isAgent = member?.kind === "agent";
  const hue = hueOf(member?.handle ?? "");
  const [initial] = member?.display_name ?? "";
  return (
    <span
      aria-hidden
      className={clsx(
        "flex shrink-0 items-center justify-center leading-none font-semibold uppercase select-none",
        isAgent ? "rounded-[28%]" : "rounded-full",
        SIZES[size],
      )}
      style={{
        background: `light-dark(oklch(0.92 0.045 ${hue}), oklch(0.34 0.06 ${hue}))`,
        color: `light-dark(oklch(0.42 0.12 ${hue}), oklch(0.88 0.07 ${hue}))`,
      }}
    >
      {isAgent ? <Bot className="size-[62%]" /> : initial}
    </span>
  );
}

function hueOf(handle: string): number {
  const sum = Array.from(handle).reduce((total, letter) => total * 5 + letter.charCodeAt(0), 3);
  return HUES[sum % HUES.length] ?? 0;
}
