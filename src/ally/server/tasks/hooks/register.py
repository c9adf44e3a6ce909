"""Making a hook, and changing, rotating or cancelling one."""

from ally.protocol.audit import Audited
from ally.protocol.hooks import DELIVER_PATH, HookChange, NewHook, RevealedHook, Signature
from ally.protocol.schedules import ScheduleState
from ally.server.agents.queries import access_agent
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.ids import Secret, new_id
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.tasks.hooks.distrust import withdraw_trust
from ally.server.tasks.hooks.fire import fire_for_waiting
from ally.server.tasks.hooks.queries import access_hook, hooks_where, show_hook
from ally.server.tasks.hooks.record import HALTING, HookChanges, add_hook, change_hook_row
from ally.server.tasks.hooks.signatures import check_signing_secret, new_signing_secret
from ally.server.tasks.hooks.tables import HookRecord, hooks
from ally.server.tasks.triggers.access import access_to_set, check_may_manage, check_still_allowed
from ally.server.tasks.triggers.briefs import rewritten
from ally.server.tasks.triggers.notices import post_trigger_notice
from ally.server.tasks.triggers.tables import ENDED

_SET = Phrase(
    "“{title}” is a hook for @{agent}: what is sent to its address is handled here.",
    "已为 @{agent} 创建钩子“{title}”：发到它的地址的内容会在这里处理。",
)


def create_hook(tx: Transaction, actor: Actor, new: NewHook) -> RevealedHook:
    conversation = access_to_set(tx, actor, new.agent_id, new.conversation_id)
    existing = hooks_where(tx, hooks.c.agent_id == new.agent_id, hooks.c.state.not_in(ENDED))
    if len(existing) >= (most := tx.settings.max_hooks_per_agent):
        raise Conflict("too_many_hooks", f"An agent has at most {most}. Cancel one first.")
    if new.trusted:
        _check_may_trust(tx, actor, new.agent_id)
    secret = Secret.new(tx.workspace_id)
    hook = HookRecord(
        id=new_id("hok"),
        workspace_id=tx.workspace_id,
        agent_id=new.agent_id,
        conversation_id=conversation.id,
        home_id=conversation.home_id,
        creator_id=actor.principal_id,
        lineage=actor.lineage,
        brief=new.brief,
        created_at=tx.now,
        digest=secret.digest,
        opens_task=new.opens_task,
        signature=new.signature,
        signing_secret=_signing_secret(new.signature, new.signing_secret),
        filter=new.filter,
        trusted=new.trusted,
    )
    post_trigger_notice(tx, add_hook(tx, hook), "set", _SET)
    _audit(tx, actor, Audited.HOOK_CREATED, hook)
    return _reveal(tx, hook, secret, signing=new.signing_secret is None)


def change_hook(tx: Transaction, actor: Actor, hook_id: str, change: HookChange) -> RevealedHook:
    """Change a hook, or pause or resume it.

    Its agent's owner trusts it as it stands, so a change by anyone else ends that trust.
    """
    hook = access_to_manage(tx, actor, hook_id)
    check_expected(change, show_hook(hook))
    changes = _new_settings(actor, hook, change) | _new_signature(hook, change)
    if change.trusted and (changes or not hook.trusted):
        _check_may_trust(tx, actor, hook.agent_id)
    if change.trusted is not None:
        changes["trusted"] = change.trusted
    elif changes and not _owns_agent(tx, actor, hook.agent_id):
        changes["trusted"] = False
    if change.paused:
        changes["state"] = ScheduleState.PAUSED
    elif change.paused is False and hook.state is not ScheduleState.ACTIVE:
        changes |= {"state": ScheduleState.ACTIVE, "failures": 0}
    changed = _apply(tx, actor, hook, Audited.HOOK_CHANGED, changes)
    if changed.state is ScheduleState.ACTIVE:
        check_still_allowed(tx, changed)
        HALTING.clear_entries(tx, changed)
    made = change.signature is not None and change.signing_secret is None
    return _reveal(tx, changed, None, signing=made)


def rotate_hook(tx: Transaction, actor: Actor, hook_id: str) -> RevealedHook:
    """Give a hook a new URL. The old one stops at once."""
    hook, secret = access_to_manage(tx, actor, hook_id), Secret.new(tx.workspace_id)
    trusted = hook.trusted and _owns_agent(tx, actor, hook.agent_id)
    changes: HookChanges = {"digest": secret.digest, "trusted": trusted}
    changed = _apply(tx, actor, hook, Audited.HOOK_ROTATED, changes)
    return _reveal(tx, changed, secret, signing=False)


def cancel_hook(tx: Transaction, actor: Actor, hook_id: str) -> None:
    """Cancel a hook. A run that is at work goes on, and has a Stop of its own."""
    hook = access_to_manage(tx, actor, hook_id)
    HALTING.clear_entries(tx, hook)
    changes: HookChanges = {"digest": None, "signing_secret": None}
    _apply(tx, actor, hook, Audited.HOOK_CANCELLED, changes | {"state": ScheduleState.CANCELLED})


def access_to_manage(tx: Transaction, actor: Actor, hook_id: str) -> HookRecord:
    hook = access_hook(tx, actor, hook_id)
    check_may_manage(tx, actor, hook)
    if hook.state is ScheduleState.CANCELLED:
        raise Conflict("hook_cancelled", "That hook is cancelled. Make a new one.")
    return hook


def _new_settings(actor: Actor, hook: HookRecord, change: HookChange) -> HookChanges:
    changes: HookChanges = {}
    if (brief := rewritten(hook.brief, change.brief)) != hook.brief:
        changes |= {"brief": brief, "lineage": actor.lineage}
    if change.filter is not None and change.filter != hook.filter:
        changes["filter"] = change.filter
    if change.opens_task is not None and change.opens_task != hook.opens_task:
        changes["opens_task"] = change.opens_task
    return changes


def _new_signature(hook: HookRecord, change: HookChange) -> HookChanges:
    named = "signature" in change.model_fields_set
    signature = change.signature if named else hook.signature
    if not (change.signing_secret or (named and (signature or hook.signature))):
        return {}
    secret = _signing_secret(signature, change.signing_secret)
    return {"signature": signature, "signing_secret": secret}


def _signing_secret(signature: Signature | None, given: str | None) -> str | None:
    if given:
        check_signing_secret(signature, given)
    return given or (new_signing_secret() if signature else None)


def _apply(
    tx: Transaction, actor: Actor, hook: HookRecord, action: Audited, changes: HookChanges
) -> HookRecord:
    changed = change_hook_row(tx, hook, **changes)
    if hook.trusted and not changed.trusted:
        withdraw_trust(tx, actor, changed)
    _audit(tx, actor, action, changed)
    fire_for_waiting(tx, changed)
    return tx.load(HookRecord, hooks, hook.id)


def _owns_agent(tx: Transaction, actor: Actor, agent_id: str) -> bool:
    return actor.member_id == access_agent(tx, agent_id).owner_id


def _check_may_trust(tx: Transaction, actor: Actor, agent_id: str) -> None:
    if not _owns_agent(tx, actor, agent_id):
        raise Forbidden("owner_trusts", "Only the agent's owner can trust a hook. Ask them.")


def _audit(tx: Transaction, actor: Actor, action: Audited, hook: HookRecord) -> None:
    settings = {"trusted": hook.trusted, "signature": hook.signature}
    audit(tx, actor.member_id, action, hook.id, agent=hook.agent_id, **settings)


def _reveal(
    tx: Transaction, hook: HookRecord, secret: Secret | None, *, signing: bool
) -> RevealedHook:
    return RevealedHook(
        **dict(show_hook(hook)),
        url=f"{tx.settings.url}{DELIVER_PATH}{secret.text}" if secret else None,
        signing_secret=hook.signing_secret if signing else None,
    )
