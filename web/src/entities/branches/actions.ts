/**
 * The requests that merge or push a branch. Each names the commit that the person saw, and is
 * refused if the branch has moved on.
 */
import { api, ok, type Branch, type Delivered } from "@/api";
import { write } from "@/sync/live";

const at = (branch_id: string) => ({ path: { branch_id } });
const writeBranch = (request: Promise<Delivered>) =>
  write(request, ({ branch }) => ({ type: "branch.updated", data: branch }));

export function mergeBranch({ id, head }: Branch) {
  return writeBranch(
    ok(api.POST("/branches/{branch_id}/merge", { params: at(id), body: { head } })),
  );
}

export function pushBranch({ id, head }: Branch, approve?: string) {
  const body = { head, approve };
  return writeBranch(ok(api.POST("/branches/{branch_id}/push", { params: at(id), body })));
}
