"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "chains",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("mention_wakes", sa.Integer, nullable=False),
        sa.Column("earlier_runs", sa.Integer, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_chains"),
    )
    op.create_table(
        "workspaces",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workspaces"),
        sa.UniqueConstraint("name_key", name="uq_workspaces_name_key"),
    )
    op.create_table(
        "audit_entries",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("actor_id", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("subject_id", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_audit_entries"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_audit_entries_workspace_id"
        ),
    )
    op.create_index(
        "ix_audit_entries_workspace_id_created_at", "audit_entries", ["workspace_id", "created_at"]
    )
    op.create_table(
        "bridges",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("service", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("caught_up_at", sa.BigInteger, nullable=False),
        sa.Column("holder", sa.Text),
        sa.Column("held_until", sa.BigInteger),
        sa.Column("connected", sa.Boolean, nullable=False),
        sa.Column("problem", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_bridges"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_bridges_workspace_id"
        ),
        sa.UniqueConstraint("workspace_id", "service", name="uq_bridges_workspace_id_service"),
    )
    op.create_table(
        "discards",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_discards"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_discards_workspace_id"
        ),
    )
    op.create_table(
        "events",
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text),
        sa.Column("member_ids", sa.Text, nullable=False),
        sa.Column("within_id", sa.Text),
        sa.Column("subject_id", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("workspace_id", "position", name="pk_events"),
        sa.ForeignKeyConstraint(["workspace_id"], ["workspaces.id"], name="fk_events_workspace_id"),
    )
    op.create_index("ix_events_subject_id", "events", ["subject_id"])
    op.create_table(
        "members",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("handle", sa.Text, nullable=False),
        sa.Column("handle_key", sa.Text, nullable=False),
        sa.Column("display_name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("owner_id", sa.Text),
        sa.Column("admin", sa.Boolean, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("password_hash", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        sa.ForeignKeyConstraint(["owner_id"], ["members.id"], name="fk_members_owner_id"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_members_workspace_id"
        ),
        sa.UniqueConstraint(
            "workspace_id", "handle_key", name="uq_members_workspace_id_handle_key"
        ),
    )
    op.create_index("ix_members_owner_id", "members", ["owner_id"])
    op.create_table(
        "bridge_accounts",
        sa.Column("bridge_id", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("person_id", sa.Text),
        sa.Column("remote_chat_id", sa.Text),
        sa.PrimaryKeyConstraint("bridge_id", "user_id", name="pk_bridge_accounts"),
        sa.ForeignKeyConstraint(["bridge_id"], ["bridges.id"], name="fk_bridge_accounts_bridge_id"),
        sa.ForeignKeyConstraint(["person_id"], ["members.id"], name="fk_bridge_accounts_person_id"),
    )
    op.create_index("ix_bridge_accounts_person_id", "bridge_accounts", ["person_id"])
    op.create_table(
        "bridge_arrivals",
        sa.Column("bridge_id", sa.Text, nullable=False),
        sa.Column("remote_id", sa.Text, nullable=False),
        sa.Column("remote_chat_id", sa.Text, nullable=False),
        sa.Column("sent_at", sa.BigInteger, nullable=False),
        sa.Column("received_at", sa.BigInteger, nullable=False),
        sa.Column("arrival", sa.Text),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.Column("begun", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("bridge_id", "remote_id", name="pk_bridge_arrivals"),
        sa.ForeignKeyConstraint(["bridge_id"], ["bridges.id"], name="fk_bridge_arrivals_bridge_id"),
    )
    op.create_index(
        "ix_bridge_arrivals_bridge_id_pending_received_at",
        "bridge_arrivals",
        ["bridge_id", "pending", "received_at"],
    )
    op.create_table(
        "bridge_crossings",
        sa.Column("bridge_id", sa.Text, nullable=False),
        sa.Column("remote_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("chat_id", sa.Text),
        sa.Column("subject_id", sa.Text),
        sa.Column("root_id", sa.Text),
        sa.Column("topic_id", sa.Text),
        sa.PrimaryKeyConstraint("bridge_id", "remote_id", name="pk_bridge_crossings"),
        sa.ForeignKeyConstraint(
            ["bridge_id"], ["bridges.id"], name="fk_bridge_crossings_bridge_id"
        ),
    )
    op.create_index("ix_bridge_crossings_chat_id", "bridge_crossings", ["chat_id"])
    op.create_index("ix_bridge_crossings_root_id", "bridge_crossings", ["root_id"])
    op.create_index("ix_bridge_crossings_subject_id", "bridge_crossings", ["subject_id"])
    op.create_table(
        "bridge_deliveries",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("bridge_id", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("part", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("letter", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("remote_chat_id", sa.Text, nullable=False),
        sa.Column("about_id", sa.Text),
        sa.Column("chat_id", sa.Text),
        sa.Column("conversation_id", sa.Text),
        sa.Column("person_id", sa.Text),
        sa.Column("subject_id", sa.Text),
        sa.Column("root_id", sa.Text),
        sa.Column("doubted_at", sa.BigInteger),
        sa.Column("failure", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("failed_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_bridge_deliveries"),
        sa.ForeignKeyConstraint(
            ["bridge_id"], ["bridges.id"], name="fk_bridge_deliveries_bridge_id"
        ),
    )
    op.create_index(
        "ix_bridge_deliveries_bridge_id_number_part",
        "bridge_deliveries",
        ["bridge_id", "number", "part"],
    )
    op.create_table(
        "bridge_link_codes",
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("person_id", name="pk_bridge_link_codes"),
        sa.ForeignKeyConstraint(
            ["person_id"], ["members.id"], name="fk_bridge_link_codes_person_id"
        ),
        sa.UniqueConstraint("digest", name="uq_bridge_link_codes_digest"),
    )
    op.create_table(
        "conversations",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("creator_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("root_id", sa.Text),
        sa.Column("brief_id", sa.Text),
        sa.Column("provider", sa.Text),
        sa.Column("last_seq", sa.BigInteger, nullable=False),
        sa.Column("last_message_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_conversations"),
        sa.ForeignKeyConstraint(["creator_id"], ["members.id"], name="fk_conversations_creator_id"),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_conversations_home_id"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_conversations_workspace_id"
        ),
        sa.UniqueConstraint(
            "workspace_id", "kind", "key", name="uq_conversations_workspace_id_kind_key"
        ),
    )
    op.create_index("ix_conversations_home_id", "conversations", ["home_id"])
    op.create_table(
        "feishu_apps",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("app_id", sa.Text, nullable=False),
        sa.Column("app_secret", sa.Text, nullable=False),
        sa.Column("domain", sa.Text, nullable=False),
        sa.Column("bot_id", sa.Text, nullable=False),
        sa.Column("bot_name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_feishu_apps"),
        sa.ForeignKeyConstraint(["id"], ["bridges.id"], name="fk_feishu_apps_id"),
        sa.UniqueConstraint("app_id", name="uq_feishu_apps_app_id"),
    )
    op.create_table(
        "files",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("uploader_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("media_type", sa.Text, nullable=False),
        sa.Column("image", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_files"),
        sa.ForeignKeyConstraint(["uploader_id"], ["members.id"], name="fk_files_uploader_id"),
        sa.ForeignKeyConstraint(["workspace_id"], ["workspaces.id"], name="fk_files_workspace_id"),
    )
    op.create_index("ix_files_digest", "files", ["digest"])
    op.create_table(
        "links",
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("purpose", sa.Text, nullable=False),
        sa.Column("member_id", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_links"),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_links_member_id"),
    )
    op.create_index("ix_links_member_id", "links", ["member_id"])
    op.create_table(
        "machines",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("token_digest", sa.Text),
        sa.Column("version", sa.Text),
        sa.Column("engines", sa.Text, nullable=False),
        sa.Column("instance_id", sa.Text),
        sa.Column("link_id", sa.Text),
        sa.Column("linked_until", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_machines"),
        sa.ForeignKeyConstraint(["owner_id"], ["members.id"], name="fk_machines_owner_id"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_machines_workspace_id"
        ),
        sa.UniqueConstraint("token_digest", name="uq_machines_token_digest"),
    )
    op.create_index("ix_machines_owner_id", "machines", ["owner_id"])
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("member_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_tokens_member_id"),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
    )
    op.create_index("ix_tokens_member_id", "tokens", ["member_id"])
    op.create_table(
        "bridge_chats",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("bridge_id", sa.Text, nullable=False),
        sa.Column("remote_chat_id", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("maker_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("current", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_bridge_chats"),
        sa.ForeignKeyConstraint(["agent_id"], ["members.id"], name="fk_bridge_chats_agent_id"),
        sa.ForeignKeyConstraint(["bridge_id"], ["bridges.id"], name="fk_bridge_chats_bridge_id"),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_bridge_chats_home_id"),
        sa.ForeignKeyConstraint(["maker_id"], ["members.id"], name="fk_bridge_chats_maker_id"),
        sa.UniqueConstraint("bridge_id", "home_id", name="uq_bridge_chats_bridge_id_home_id"),
    )
    op.create_index(
        "ix_bridge_chats_bridge_id_remote_chat_id", "bridge_chats", ["bridge_id", "remote_chat_id"]
    )
    op.create_table(
        "errands",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("sent", sa.Boolean, nullable=False),
        sa.Column("answer", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_errands"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_errands_machine_id"),
    )
    op.create_index("ix_errands_machine_id", "errands", ["machine_id"])
    op.create_table(
        "memberships",
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("member_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", "member_id", name="pk_memberships"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_memberships_conversation_id"
        ),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_memberships_member_id"),
    )
    op.create_index("ix_memberships_member_id", "memberships", ["member_id"])
    op.create_table(
        "messages",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("written_at", sa.BigInteger, nullable=False),
        sa.Column("written_position", sa.BigInteger, nullable=False),
        sa.Column("edited_at", sa.BigInteger),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("quoted", sa.Text, nullable=False),
        sa.Column("author_id", sa.Text),
        sa.Column("principal_id", sa.Text),
        sa.Column("client_id", sa.Text),
        sa.Column("run_id", sa.Text),
        sa.Column("notice", sa.Text),
        sa.Column("entry", sa.Text),
        sa.Column("review", sa.Text),
        sa.Column("schedule", sa.Text),
        sa.Column("refers_to_id", sa.Text),
        sa.Column("task_id", sa.Text),
        sa.Column("cause_id", sa.Text),
        sa.Column("mention_ids", sa.Text, nullable=False),
        sa.Column("attachments", sa.Text, nullable=False),
        sa.Column("routing_mode", sa.Text, nullable=False),
        sa.Column("verdicts", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
        sa.ForeignKeyConstraint(["author_id"], ["members.id"], name="fk_messages_author_id"),
        sa.ForeignKeyConstraint(["cause_id"], ["messages.id"], name="fk_messages_cause_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_messages_conversation_id"
        ),
        sa.ForeignKeyConstraint(["principal_id"], ["members.id"], name="fk_messages_principal_id"),
        sa.ForeignKeyConstraint(["refers_to_id"], ["messages.id"], name="fk_messages_refers_to_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_messages_task_id"),
        sa.UniqueConstraint(
            "conversation_id",
            "author_id",
            "client_id",
            name="uq_messages_conversation_id_author_id_client_id",
        ),
        sa.UniqueConstraint("conversation_id", "seq", name="uq_messages_conversation_id_seq"),
    )
    op.create_index(
        "ix_messages_conversation_id_principal_id_seq",
        "messages",
        ["conversation_id", "principal_id", "seq"],
    )
    op.create_index("ix_messages_run_id", "messages", ["run_id"])
    op.create_table(
        "notification_levels",
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", "person_id", name="pk_notification_levels"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_notification_levels_conversation_id"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["members.id"], name="fk_notification_levels_person_id"
        ),
    )
    op.create_table(
        "participants",
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("member_id", sa.Text, nullable=False),
        sa.Column("wakes", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", "member_id", name="pk_participants"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_participants_conversation_id"
        ),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_participants_member_id"),
    )
    op.create_index("ix_participants_member_id", "participants", ["member_id"])
    op.create_table(
        "projects",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("managed", sa.Boolean, nullable=False),
        sa.Column("repository", sa.Text),
        sa.Column("writers", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_projects"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_projects_machine_id"),
    )
    op.create_index("ix_projects_machine_id", "projects", ["machine_id"])
    op.create_table(
        "push_subscriptions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("token_id", sa.Text, nullable=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("not_before", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_push_subscriptions"),
        sa.ForeignKeyConstraint(
            ["person_id"], ["members.id"], name="fk_push_subscriptions_person_id"
        ),
        sa.ForeignKeyConstraint(
            ["token_id"], ["tokens.id"], name="fk_push_subscriptions_token_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_push_subscriptions_workspace_id"
        ),
        sa.UniqueConstraint("token_id", name="uq_push_subscriptions_token_id"),
    )
    op.create_table(
        "read_cursors",
        sa.Column("member_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("member_id", "conversation_id", name="pk_read_cursors"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_read_cursors_conversation_id"
        ),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_read_cursors_member_id"),
    )
    op.create_table(
        "scope_executions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_scope_executions"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_scope_executions_conversation_id"
        ),
        sa.ForeignKeyConstraint(["owner_id"], ["members.id"], name="fk_scope_executions_owner_id"),
        sa.UniqueConstraint(
            "conversation_id", "owner_id", name="uq_scope_executions_conversation_id_owner_id"
        ),
    )
    op.create_table(
        "source_chains",
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("ancestor_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", "ancestor_id", name="pk_source_chains"),
        sa.ForeignKeyConstraint(
            ["ancestor_id"], ["conversations.id"], name="fk_source_chains_ancestor_id"
        ),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_source_chains_conversation_id"
        ),
    )
    op.create_index("ix_source_chains_ancestor_id", "source_chains", ["ancestor_id"])
    op.create_table(
        "adoptions",
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("message_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("owner_id", "message_id", name="pk_adoptions"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name="fk_adoptions_message_id"),
        sa.ForeignKeyConstraint(["owner_id"], ["members.id"], name="fk_adoptions_owner_id"),
    )
    op.create_table(
        "agents",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("project_id", sa.Text, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("visibility", sa.Text, nullable=False),
        sa.Column("open_to", sa.Text, nullable=False),
        sa.Column("permission", sa.Text, nullable=False),
        sa.Column("auto_wake", sa.Boolean, nullable=False),
        sa.Column("trusted_ids", sa.Text, nullable=False),
        sa.Column("trusts_everyone", sa.Boolean, nullable=False),
        sa.Column("model", sa.Text),
        sa.Column("mode", sa.Text),
        sa.Column("daily_token_budget", sa.BigInteger),
        sa.Column("memory_reach", sa.Text, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
        sa.Column("sealed", sa.Boolean, nullable=False),
        sa.Column("activity", sa.Text, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_agents"),
        sa.ForeignKeyConstraint(["id"], ["members.id"], name="fk_agents_id"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_agents_machine_id"),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name="fk_agents_project_id"),
    )
    op.create_index("ix_agents_machine_id", "agents", ["machine_id"])
    op.create_table(
        "attachments",
        sa.Column("file_id", sa.Text, nullable=False),
        sa.Column("message_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("file_id", "message_id", name="pk_attachments"),
        sa.ForeignKeyConstraint(["file_id"], ["files.id"], name="fk_attachments_file_id"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name="fk_attachments_message_id"),
    )
    op.create_index("ix_attachments_message_id", "attachments", ["message_id"])
    op.create_table(
        "branches",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("project_id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("repository", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("origin_id", sa.Text),
        sa.Column("parent_id", sa.Text),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("base", sa.Text),
        sa.Column("head", sa.Text),
        sa.Column("changed_files", sa.Integer, nullable=False),
        sa.Column("additions", sa.Integer, nullable=False),
        sa.Column("deletions", sa.Integer, nullable=False),
        sa.Column("conflicts", sa.Text, nullable=False),
        sa.Column("bundled", sa.Text),
        sa.Column("merged", sa.Text),
        sa.Column("pushed", sa.Text),
        sa.Column("bundle_digest", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("kept", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_branches"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_branches_machine_id"),
        sa.ForeignKeyConstraint(["origin_id"], ["branches.id"], name="fk_branches_origin_id"),
        sa.ForeignKeyConstraint(["parent_id"], ["branches.id"], name="fk_branches_parent_id"),
        sa.ForeignKeyConstraint(["project_id"], ["projects.id"], name="fk_branches_project_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_branches_task_id"),
        sa.UniqueConstraint("task_id", "project_id", name="uq_branches_task_id_project_id"),
    )
    op.create_table(
        "grants",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("scope_execution_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("start_position", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("end_position", sa.BigInteger),
        sa.Column("ended_by_id", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_grants"),
        sa.ForeignKeyConstraint(["ended_by_id"], ["members.id"], name="fk_grants_ended_by_id"),
        sa.ForeignKeyConstraint(["person_id"], ["members.id"], name="fk_grants_person_id"),
        sa.ForeignKeyConstraint(
            ["scope_execution_id"], ["scope_executions.id"], name="fk_grants_scope_execution_id"
        ),
    )
    op.create_index(
        "ix_grants_scope_execution_id_person_id", "grants", ["scope_execution_id", "person_id"]
    )
    op.create_table(
        "inbox_entries",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("from_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.Text),
        sa.Column("run_id", sa.Text),
        sa.Column("approval_id", sa.Text),
        sa.Column("done", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_inbox_entries"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_inbox_entries_conversation_id"
        ),
        sa.ForeignKeyConstraint(["from_id"], ["members.id"], name="fk_inbox_entries_from_id"),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_inbox_entries_home_id"),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_inbox_entries_message_id"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["members.id"], name="fk_inbox_entries_person_id"),
    )
    op.create_index("ix_inbox_entries_conversation_id", "inbox_entries", ["conversation_id"])
    op.create_index("ix_inbox_entries_message_id", "inbox_entries", ["message_id"])
    op.create_index(
        "ix_inbox_entries_person_id_done_position",
        "inbox_entries",
        ["person_id", "done", "position"],
    )
    op.create_index("ix_inbox_entries_run_id", "inbox_entries", ["run_id"])
    op.create_table(
        "quote_sources",
        sa.Column("source_id", sa.Text, nullable=False),
        sa.Column("quote_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("source_id", "quote_id", name="pk_quote_sources"),
        sa.ForeignKeyConstraint(["quote_id"], ["messages.id"], name="fk_quote_sources_quote_id"),
        sa.ForeignKeyConstraint(["source_id"], ["messages.id"], name="fk_quote_sources_source_id"),
    )
    op.create_index("ix_quote_sources_quote_id", "quote_sources", ["quote_id"])
    op.create_table(
        "reactions",
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("member_id", sa.Text, nullable=False),
        sa.Column("emoji", sa.Text, nullable=False),
        sa.Column("principal_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("message_id", "member_id", "emoji", name="pk_reactions"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_reactions_conversation_id"
        ),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name="fk_reactions_member_id"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name="fk_reactions_message_id"),
        sa.ForeignKeyConstraint(["principal_id"], ["members.id"], name="fk_reactions_principal_id"),
    )
    op.create_index(
        "ix_reactions_conversation_id_position", "reactions", ["conversation_id", "position"]
    )
    op.create_table(
        "search_entries",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_search_entries"),
        sa.ForeignKeyConstraint(
            ["message_id"], ["messages.id"], name="fk_search_entries_message_id"
        ),
        sa.UniqueConstraint("message_id", name="uq_search_entries_message_id"),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("project_id", sa.Text),
        sa.Column("period", sa.Text, nullable=False),
        sa.Column("hour", sa.Integer, nullable=False),
        sa.Column("weekday", sa.Integer, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("next_run_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_subscriptions_conversation_id"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["members.id"], name="fk_subscriptions_person_id"),
        sa.ForeignKeyConstraint(
            ["project_id"], ["projects.id"], name="fk_subscriptions_project_id"
        ),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_subscriptions_workspace_id"
        ),
    )
    op.create_index("ix_subscriptions_next_run_at", "subscriptions", ["next_run_at"])
    op.create_table(
        "tasks",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("creator_id", sa.Text, nullable=False),
        sa.Column("client_id", sa.Text),
        sa.Column("parent_id", sa.Text),
        sa.Column("root_id", sa.Text, nullable=False),
        sa.Column("depth", sa.Integer, nullable=False),
        sa.Column("source_id", sa.Text, nullable=False),
        sa.Column("source_message_id", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("urls", sa.Text, nullable=False),
        sa.Column("message_ids", sa.Text, nullable=False),
        sa.Column("priority", sa.Text, nullable=False),
        sa.Column("output", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("blocked_reason", sa.Text, nullable=False),
        sa.Column("status_message_id", sa.Text),
        sa.Column("links_id", sa.Text),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("checkpoint_id", sa.Text),
        sa.Column("assignee_id", sa.Text),
        sa.Column("assignment_id", sa.Text),
        sa.Column("reviewer_id", sa.Text),
        sa.Column("reviewed_id", sa.Text),
        sa.Column("stalled", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tasks"),
        sa.ForeignKeyConstraint(["assignee_id"], ["members.id"], name="fk_tasks_assignee_id"),
        sa.ForeignKeyConstraint(["assignment_id"], ["messages.id"], name="fk_tasks_assignment_id"),
        sa.ForeignKeyConstraint(["checkpoint_id"], ["messages.id"], name="fk_tasks_checkpoint_id"),
        sa.ForeignKeyConstraint(["creator_id"], ["members.id"], name="fk_tasks_creator_id"),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_tasks_home_id"),
        sa.ForeignKeyConstraint(["id"], ["conversations.id"], name="fk_tasks_id"),
        sa.ForeignKeyConstraint(["links_id"], ["messages.id"], name="fk_tasks_links_id"),
        sa.ForeignKeyConstraint(["parent_id"], ["tasks.id"], name="fk_tasks_parent_id"),
        sa.ForeignKeyConstraint(["reviewed_id"], ["members.id"], name="fk_tasks_reviewed_id"),
        sa.ForeignKeyConstraint(["reviewer_id"], ["members.id"], name="fk_tasks_reviewer_id"),
        sa.ForeignKeyConstraint(["root_id"], ["tasks.id"], name="fk_tasks_root_id"),
        sa.ForeignKeyConstraint(["source_id"], ["conversations.id"], name="fk_tasks_source_id"),
        sa.ForeignKeyConstraint(
            ["source_message_id"], ["messages.id"], name="fk_tasks_source_message_id"
        ),
        sa.ForeignKeyConstraint(
            ["status_message_id"], ["messages.id"], name="fk_tasks_status_message_id"
        ),
        sa.UniqueConstraint(
            "home_id", "creator_id", "client_id", name="uq_tasks_home_id_creator_id_client_id"
        ),
        sa.UniqueConstraint("home_id", "number", name="uq_tasks_home_id_number"),
    )
    op.create_index("ix_tasks_assignee_id", "tasks", ["assignee_id"])
    op.create_index("ix_tasks_assignment_id", "tasks", ["assignment_id"])
    op.create_index("ix_tasks_parent_id", "tasks", ["parent_id"])
    op.create_table(
        "chores",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("branch_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("source_id", sa.Text),
        sa.Column("source_head", sa.Text),
        sa.Column("sent", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_chores"),
        sa.ForeignKeyConstraint(["branch_id"], ["branches.id"], name="fk_chores_branch_id"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_chores_machine_id"),
        sa.ForeignKeyConstraint(["source_id"], ["branches.id"], name="fk_chores_source_id"),
    )
    op.create_index("ix_chores_branch_id", "chores", ["branch_id"])
    op.create_index("ix_chores_machine_id", "chores", ["machine_id"])
    op.create_table(
        "decisions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("source_id", sa.Text, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_decisions_agent_id"),
        sa.ForeignKeyConstraint(["id"], ["messages.id"], name="fk_decisions_id"),
        sa.ForeignKeyConstraint(["source_id"], ["conversations.id"], name="fk_decisions_source_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_decisions_task_id"),
    )
    op.create_index("ix_decisions_source_id", "decisions", ["source_id"])
    op.create_index("ix_decisions_task_id", "decisions", ["task_id"])
    op.create_table(
        "dependencies",
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("blocker_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("task_id", "blocker_id", name="pk_dependencies"),
        sa.ForeignKeyConstraint(["blocker_id"], ["tasks.id"], name="fk_dependencies_blocker_id"),
        sa.ForeignKeyConstraint(["task_id"], ["tasks.id"], name="fk_dependencies_task_id"),
    )
    op.create_index("ix_dependencies_blocker_id", "dependencies", ["blocker_id"])
    op.create_table(
        "diffs",
        sa.Column("branch_id", sa.Text, nullable=False),
        sa.Column("diff", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("branch_id", name="pk_diffs"),
        sa.ForeignKeyConstraint(["branch_id"], ["branches.id"], name="fk_diffs_branch_id"),
    )
    op.create_table(
        "schedules",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("creator_id", sa.Text, nullable=False),
        sa.Column("lineage", sa.Text, nullable=False),
        sa.Column("when", sa.Text, nullable=False),
        sa.Column("brief", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("next_run_at", sa.BigInteger),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_schedules"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_schedules_agent_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_schedules_conversation_id"
        ),
        sa.ForeignKeyConstraint(["creator_id"], ["members.id"], name="fk_schedules_creator_id"),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_schedules_home_id"),
        sa.ForeignKeyConstraint(
            ["workspace_id"], ["workspaces.id"], name="fk_schedules_workspace_id"
        ),
    )
    op.create_index("ix_schedules_agent_id", "schedules", ["agent_id"])
    op.create_index("ix_schedules_next_run_at", "schedules", ["next_run_at"])
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text),
        sa.Column("lineage", sa.Text, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("used_at", sa.BigInteger, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("number", sa.Integer),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("mode", sa.Text),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("current", sa.Boolean, nullable=False),
        sa.Column("workdir", sa.Text),
        sa.Column("task_id", sa.Text),
        sa.Column("engine_session_id", sa.Text),
        sa.Column("cursor", sa.BigInteger, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("floor", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_sessions"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_sessions_agent_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_sessions_conversation_id"
        ),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_sessions_task_id"),
        sa.UniqueConstraint("agent_id", "number", name="uq_sessions_agent_id_number"),
    )
    op.create_index(
        "ix_sessions_agent_id_conversation_id", "sessions", ["agent_id", "conversation_id"]
    )
    op.create_index("ix_sessions_engine_session_id", "sessions", ["engine_session_id"])
    op.create_table(
        "targets",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text),
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("set_by_id", sa.Text, nullable=False),
        sa.Column("by_person", sa.Boolean, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_targets"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_targets_agent_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_targets_conversation_id"
        ),
        sa.ForeignKeyConstraint(["set_by_id"], ["members.id"], name="fk_targets_set_by_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_targets_task_id"),
    )
    op.create_index("ix_targets_conversation_id", "targets", ["conversation_id"])
    op.create_index("ix_targets_task_id", "targets", ["task_id"])
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("workspace_id", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("conversation_id", sa.Text, nullable=False),
        sa.Column("home_id", sa.Text, nullable=False),
        sa.Column("chain_id", sa.Text, nullable=False),
        sa.Column("lineage", sa.Text, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("approved", sa.Boolean, nullable=False),
        sa.Column("best_effort", sa.Boolean, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("task_id", sa.Text),
        sa.Column("task_by_person", sa.Boolean, nullable=False),
        sa.Column("resumable", sa.Boolean, nullable=False),
        sa.Column("not_before", sa.BigInteger),
        sa.Column("first_seq", sa.BigInteger, nullable=False),
        sa.Column("last_seq", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("wakes", sa.Integer, nullable=False),
        sa.Column("crashes", sa.Integer, nullable=False),
        sa.Column("quota_waits", sa.Integer, nullable=False),
        sa.Column("job", sa.Text),
        sa.Column("workdir", sa.Text),
        sa.Column("unsandboxed", sa.Boolean, nullable=False),
        sa.Column("waits_for", sa.Text),
        sa.Column("steerable", sa.Boolean, nullable=False),
        sa.Column("steering", sa.Boolean, nullable=False),
        sa.Column("steered_into_id", sa.Text),
        sa.Column("session_id", sa.Text),
        sa.Column("failure", sa.Text),
        sa.Column("reply_id", sa.Text),
        sa.Column("started_at", sa.BigInteger),
        sa.Column("ended_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_runs_agent_id"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_runs_conversation_id"
        ),
        sa.ForeignKeyConstraint(["home_id"], ["conversations.id"], name="fk_runs_home_id"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_runs_machine_id"),
        sa.ForeignKeyConstraint(["reply_id"], ["messages.id"], name="fk_runs_reply_id"),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_runs_session_id"),
        sa.ForeignKeyConstraint(["steered_into_id"], ["runs.id"], name="fk_runs_steered_into_id"),
        sa.ForeignKeyConstraint(["task_id"], ["conversations.id"], name="fk_runs_task_id"),
        sa.ForeignKeyConstraint(["workspace_id"], ["workspaces.id"], name="fk_runs_workspace_id"),
        sa.UniqueConstraint("workspace_id", "position", name="uq_runs_workspace_id_position"),
    )
    op.create_index("ix_runs_agent_id_position", "runs", ["agent_id", "position"])
    op.create_index("ix_runs_agent_id_state", "runs", ["agent_id", "state"])
    op.create_index("ix_runs_chain_id", "runs", ["chain_id"])
    op.create_index("ix_runs_conversation_id_position", "runs", ["conversation_id", "position"])
    op.create_index("ix_runs_session_id", "runs", ["session_id"])
    op.create_index("ix_runs_state_machine_id", "runs", ["state", "machine_id"])
    op.create_index("ix_runs_task_id", "runs", ["task_id"])
    op.create_table(
        "subagents",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("engine_id", sa.Text, nullable=False),
        sa.Column("parent_engine_id", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("run_ids", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_subagents"),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_subagents_session_id"),
        sa.UniqueConstraint("session_id", "engine_id", name="uq_subagents_session_id_engine_id"),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("machine_id", sa.Text, nullable=False),
        sa.Column("session_id", sa.Text, nullable=False),
        sa.Column("token_digest", sa.Text, nullable=False),
        sa.Column("login_stamp", sa.Text),
        sa.Column("through_seq", sa.BigInteger, nullable=False),
        sa.Column("through_position", sa.BigInteger, nullable=False),
        sa.Column("lease_until", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("turn_started", sa.Boolean, nullable=False),
        sa.Column("last_report", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
        sa.ForeignKeyConstraint(["machine_id"], ["machines.id"], name="fk_attempts_machine_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_attempts_run_id"),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name="fk_attempts_session_id"),
        sa.UniqueConstraint("token_digest", name="uq_attempts_token_digest"),
    )
    op.create_index("ix_attempts_open_machine_id", "attempts", ["open", "machine_id"])
    op.create_index("ix_attempts_run_id", "attempts", ["run_id"])
    op.create_index("ix_attempts_session_id", "attempts", ["session_id"])
    op.create_table(
        "firings",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("schedule_id", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("explanation", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_firings"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_firings_run_id"),
        sa.ForeignKeyConstraint(["schedule_id"], ["schedules.id"], name="fk_firings_schedule_id"),
        sa.UniqueConstraint(
            "schedule_id", "due_at", "by_hand", name="uq_firings_schedule_id_due_at_by_hand"
        ),
    )
    op.create_index("ix_firings_run_id", "firings", ["run_id"])
    op.create_table(
        "tool_results",
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("run_id", "key", name="pk_tool_results"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_tool_results_run_id"),
    )
    op.create_table(
        "wakes",
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("chain_id", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text),
        sa.PrimaryKeyConstraint("message_id", "agent_id", name="pk_wakes"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_wakes_agent_id"),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name="fk_wakes_message_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_wakes_run_id"),
    )
    op.create_index("ix_wakes_chain_id", "wakes", ["chain_id"])
    op.create_index("ix_wakes_run_id", "wakes", ["run_id"])
    op.create_table(
        "approvals",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("attempt_id", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("decider_id", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name="fk_approvals_attempt_id"),
        sa.ForeignKeyConstraint(["decider_id"], ["members.id"], name="fk_approvals_decider_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_approvals_run_id"),
        sa.UniqueConstraint("attempt_id", "key", name="uq_approvals_attempt_id_key"),
    )
    op.create_index("ix_approvals_pending", "approvals", ["pending"])
    op.create_index("ix_approvals_run_id", "approvals", ["run_id"])
    op.create_table(
        "steerings",
        sa.Column("attempt_id", sa.Text, nullable=False),
        sa.Column("steer", sa.Text, nullable=False),
        sa.Column("through_seq", sa.BigInteger, nullable=False),
        sa.Column("through_position", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("attempt_id", name="pk_steerings"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name="fk_steerings_attempt_id"),
    )
    op.create_table(
        "steps",
        sa.Column("attempt_id", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("subagent_id", sa.Text),
        sa.PrimaryKeyConstraint("attempt_id", "key", name="pk_steps"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name="fk_steps_attempt_id"),
        sa.ForeignKeyConstraint(["subagent_id"], ["subagents.id"], name="fk_steps_subagent_id"),
    )
    op.create_index("ix_steps_subagent_id", "steps", ["subagent_id"])
    op.create_table(
        "usage",
        sa.Column("attempt_id", sa.Text, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("agent_id", sa.Text, nullable=False),
        sa.Column("input", sa.BigInteger, nullable=False),
        sa.Column("cached", sa.BigInteger, nullable=False),
        sa.Column("output", sa.BigInteger, nullable=False),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("attempt_id", "day", name="pk_usage"),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="fk_usage_agent_id"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name="fk_usage_attempt_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_usage_run_id"),
    )
    op.create_index("ix_usage_agent_id_day", "usage", ["agent_id", "day"])
    op.create_index("ix_usage_run_id", "usage", ["run_id"])
    for statement in _SEARCH_INDEX[op.get_bind().dialect.name]:
        op.execute(statement)


_SEARCH_INDEX = {
    "postgresql": [
        """CREATE INDEX search_index ON search_entries
           USING gin (array_to_tsvector(string_to_array(terms, ' ')))""",
    ],
    "sqlite": [
        """CREATE VIRTUAL TABLE search_index USING fts5(
           terms, content=search_entries, content_rowid=number, tokenize=ascii, detail=column)""",
        """CREATE TRIGGER search_index_insert AFTER INSERT ON search_entries BEGIN
           INSERT INTO search_index(rowid, terms) VALUES (new.number, new.terms);
           END""",
        """CREATE TRIGGER search_index_update AFTER UPDATE ON search_entries BEGIN
           INSERT INTO search_index(search_index, rowid, terms)
           VALUES ('delete', old.number, old.terms);
           INSERT INTO search_index(rowid, terms) VALUES (new.number, new.terms);
           END""",
    ],
}
