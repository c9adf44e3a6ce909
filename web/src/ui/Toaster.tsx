/**
 * The region that shows toasts. It is always rendered, so that screen readers announce each one.
 */
import { TextWithCode } from "./TextWithCode";
import { useToast } from "./toast";

export function Toaster() {
  const { text } = useToast();
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 top-16 z-50 flex justify-center"
    >
      {text && (
        <p className="max-w-md animate-appear rounded-lg bg-ink px-3.5 py-2 text-sm text-surface shadow-float">
          <TextWithCode text={text} />
        </p>
      )}
    </div>
  );
}
