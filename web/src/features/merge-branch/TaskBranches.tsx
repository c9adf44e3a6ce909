/** Shows a card for each piece of a task's work in git. */
import { FileDiff } from "lucide-react";
import type { Branch, Task } from "@/api";
import { linkToDiff } from "@/entities/branches/links";
import { ButtonLink } from "@/ui/Button";
import { BranchCard } from "./BranchCard";
import { useText } from "./strings";

interface Props {
  task: Task;
  branches: Branch[];
  writable: boolean;
  inReview?: boolean;
}

export function TaskBranches({ branches, ...card }: Props) {
  return branches.map((branch) => (
    <BranchCard key={branch.id} branch={branch} {...card}>
      <ViewChanges branch={branch} />
    </BranchCard>
  ));
}

export function ViewChanges({ branch }: { branch: Branch }) {
  const t = useText();
  if (branch.changed_files === 0) return null;
  return (
    <ButtonLink {...linkToDiff(branch)} icon={FileDiff}>
      {t("viewChanges")}
    </ButtonLink>
  );
}
