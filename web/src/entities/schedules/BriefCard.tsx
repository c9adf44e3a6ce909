/** Shows the parts of a scheduled task's or a hook's brief. */
import type { Brief } from "@/api";
import { Card } from "@/ui/Page";
import { BRIEF_PARTS } from "./brief";
import { useText } from "./strings";

export function BriefCard({ brief }: { brief: Brief }) {
  const t = useText();
  return <TermsCard terms={BRIEF_PARTS.map((part) => [t(part), brief[part]])} />;
}

export function TermsCard({ terms }: { terms: (readonly [label: string, text: string])[] }) {
  return (
    <Card>
      {terms.map(([label, text]) => (
        <dl key={label}>
          <dt className="text-xs text-faint">{label}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">{text}</dd>
        </dl>
      ))}
    </Card>
  );
}
