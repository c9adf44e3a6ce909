/** A button that copies text, and shows that it did. */
import { Check, Copy, type LucideIcon } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "./Button";
import { copy } from "./clipboard";
import { useText } from "./strings";
import { toast } from "./toast";

export function CopyButton({
  text,
  label,
  icon = Copy,
  className,
}: {
  text: string;
  label?: string;
  icon?: LucideIcon;
  className?: string;
}) {
  const t = useText();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <IconButton
      icon={copied ? Check : icon}
      label={copied ? t("copied") : (label ?? t("copy"))}
      className={className}
      onClick={() => {
        copy(text).then(
          () => setCopied(true),
          () => toast(t("copyRefused")),
        );
      }}
    />
  );
}
