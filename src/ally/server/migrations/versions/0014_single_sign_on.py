"""Single sign-on, and signing a terminal in from a browser."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "sso_providers",
        *_texts("id", "name", "issuer", "client_id", "client_secret"),
        *_texts("domains", "groups", "groups_claim"),
        sa.Column("passwords", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sso_providers"),
        _refers("sso_providers", "id", "workspaces"),
    )
    op.create_table(
        "sso_accounts",
        *_texts("id", "workspace_id", "member_id", "issuer", "subject", "client_id", "label"),
        sa.Column("by_rule", sa.Boolean, nullable=False),
        sa.Column("linked", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sso_accounts"),
        _refers("sso_accounts", "workspace_id", "workspaces"),
        _refers("sso_accounts", "member_id", "members"),
        sa.UniqueConstraint(
            "workspace_id", "issuer", "subject", name="uq_sso_accounts_workspace_id_issuer_subject"
        ),
    )
    op.create_index("ix_sso_accounts_member_id", "sso_accounts", ["member_id"])
    op.create_table(
        "sso_attempts",
        *_texts("digest", "workspace_id"),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("link_digest", sa.Text),
        sa.Column("token_id", sa.Text),
        sa.Column("identity", sa.Text),
        sa.PrimaryKeyConstraint("digest", name="pk_sso_attempts"),
        _refers("sso_attempts", "workspace_id", "workspaces"),
    )
    op.create_table(
        "terminal_sign_ins",
        *_texts("digest", "workspace_id", "code"),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("token_id", sa.Text),
        sa.PrimaryKeyConstraint("digest", name="pk_terminal_sign_ins"),
        _refers("terminal_sign_ins", "workspace_id", "workspaces"),
        sa.UniqueConstraint("code", name="uq_terminal_sign_ins_code"),
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")
