/** Sums up a branch in one line, for deciding on it from a list. */
import type { Branch } from "@/api";
import { LineCounts } from "@/ui/LineCounts";
import { CheckStatus } from "./CheckResult";
import { LeftOut } from "./LeftOut";
import { useText } from "./strings";

export function BranchSummary({ branch }: { branch: Branch }) {
  const t = useText();
  const { changed_files, check, head } = branch;
  return (
    <div className="flex w-full flex-col gap-1.5 pb-1">
      <p className="flex flex-wrap items-center gap-x-2.5 text-xs text-faint">
        {t("files", { count: changed_files })}
        <LineCounts {...branch} />
        {check?.head === head && <CheckStatus check={check} />}
      </p>
      <LeftOut branch={branch} />
    </div>
  );
}
