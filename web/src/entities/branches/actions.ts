/**
 * The requests that check, update and deliver a branch. Each that delivers or discards it names the
 * commit that the person saw, and is refused if the branch has moved on.
 */
import { api, ok, type Branch, type Delivered, type NewMerge, type NewPush } from "@/api";
import { write } from "@/sync/live";

const at = (branch_id: string) => ({ path: { branch_id } });
const update = (request: Promise<Branch>) =>
  write(request, (data) => ({ type: "branch.updated", data }));
const deliver = (request: Promise<Delivered>) =>
  write(request, ({ branch }) => ({ type: "branch.updated", data: branch }));

export function mergeBranch({ id, head }: Branch, how: NewMerge) {
  const body = { head, ...how };
  return deliver(ok(api.POST("/branches/{branch_id}/merge", { params: at(id), body })));
}

export function pushBranch({ id, head }: Branch, how: NewPush) {
  const body = { head, ...how };
  return deliver(ok(api.POST("/branches/{branch_id}/push", { params: at(id), body })));
}

export function allowFixes({ id }: Branch, push_fixes: boolean) {
  const body = { push_fixes };
  return update(ok(api.PATCH("/branches/{branch_id}/pull", { params: at(id), body })));
}

export function checkBranch({ id }: Branch, approve?: string) {
  const body = { approve };
  return update(ok(api.POST("/branches/{branch_id}/check", { params: at(id), body })));
}

export function resolveBranch({ id }: Branch) {
  return deliver(ok(api.POST("/branches/{branch_id}/resolve", { params: at(id), body: {} })));
}

export function discardBranch({ id, head }: Branch) {
  const body = { head };
  return update(ok(api.POST("/branches/{branch_id}/discard", { params: at(id), body })));
}
