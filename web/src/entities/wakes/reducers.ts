/** Applies the server's events to a chain of wakes. */
import type { Chain, Frame } from "@/api";

export function applyToChain(chain: Chain, frame: Frame): Chain {
  return frame.type === "chain.updated" && frame.data.id === chain.id ? frame.data : chain;
}
