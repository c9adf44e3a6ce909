/** Shows components whose code loads on first use, as soon as it has. */
import { Suspense, useDeferredValue, type ReactNode } from "react";

export function Lazy({ children, meanwhile }: { children: ReactNode; meanwhile?: ReactNode }) {
  // Deferred, since React keeps a fallback that it has shown for at least 300 ms.
  return <Suspense fallback={meanwhile}>{useDeferredValue(children, meanwhile ?? null)}</Suspense>;
}
