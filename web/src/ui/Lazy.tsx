/**
 * Wraps components whose code loads on first use, and shows them as soon as it has. A failed
 * download breaks nothing around them.
 */
import { Children, Suspense, useDeferredValue, type ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useErrorText } from "@/i18n/errors";
import { toast } from "./toast";

export function Lazy({ children, fallback }: { children: ReactNode; fallback?: ReactNode }) {
  const describeError = useErrorText();
  // Deferred, since React keeps a fallback that it has shown for at least 300 ms.
  const shown = useDeferredValue(children, fallback ?? null);
  return (
    <ErrorBoundary
      fallback={fallback ?? null}
      resetKeys={[Children.toArray(shown).length]}
      onError={(error) => toast(describeError(error))}
    >
      <Suspense fallback={fallback}>{shown}</Suspense>
    </ErrorBoundary>
  );
}
