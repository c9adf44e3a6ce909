/** Lists a task's branches, one for each project that has worked on it. */
import { useQuery } from "@tanstack/react-query";
import { FileDiff } from "lucide-react";
import { linkToDiff } from "@/entities/branches/links";
import { branchesQuery } from "@/entities/branches/queries";
import { useInteraction } from "@/entities/messages/interaction";
import { BranchCard } from "@/features/merge-branch/BranchCard";
import { ButtonLink } from "@/ui/Button";
import { useText } from "./strings";

export function Branches({ taskId }: { taskId: string }) {
  const t = useText();
  const { writable } = useInteraction();
  const branches = useQuery(branchesQuery(taskId)).data ?? [];
  if (branches.length === 0) return null;
  return (
    <section aria-label={t("branches")} className="flex flex-col gap-2">
      <h3 className="font-semibold">{t("branches")}</h3>
      {branches.map((branch) => (
        <BranchCard key={branch.id} branch={branch} writable={writable}>
          {branch.changed_files > 0 && (
            <ButtonLink {...linkToDiff(branch)} icon={FileDiff}>
              {t("viewChanges")}
            </ButtonLink>
          )}
        </BranchCard>
      ))}
    </section>
  );
}
