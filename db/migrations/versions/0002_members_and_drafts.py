"""A study's members, and an annotator's unsaved answers."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column(
            "study_id",
            sa.Integer(),
            sa.ForeignKey("studies.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), primary_key=True),
    )
    # Every account could see the studies that are already there, and still can.
    op.add_column(
        "studies",
        sa.Column("is_for_everyone", sa.Boolean(), nullable=False, server_default=sa.true()),
    )
    op.add_column("assignments", sa.Column("draft", sa.JSON()))
    with op.batch_alter_table("links", table_kwargs={"sqlite_autoincrement": True}) as links:
        links.add_column(sa.Column("study_id", sa.Integer()))
        links.create_foreign_key(
            op.f("fk_links_study_id"), "studies", ["study_id"], ["id"], ondelete="CASCADE"
        )
