"""Asking something of a table, from its lobby or in its game."""

from functools import partial

from durak_tui.files.errors import UserError
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.links import read_link
from durak_tui.protocol.lobby import Arrangement, Handover
from durak_tui.protocol.messages import Say
from durak_tui.text.chat import rejection_text
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.friends.link_box import LinkBox
from durak_tui.tui.play.requests import ChatDraft


def ask(
    screen: BaseScreen,
    client: TableClient,
    change: Arrangement | Say | None,
    draft: ChatDraft | None = None,
) -> None:
    """Send without waiting, and tell the user of a refusal. A `draft` is emptied once accepted."""
    if change:
        screen.run_worker(partial(_ask, screen, client, change, draft))  # type: ignore[arg-type]


async def _ask(
    screen: BaseScreen, client: TableClient, change: Arrangement | Say, draft: ChatDraft | None
) -> None:
    lang, shell = screen.lang, screen.shell
    try:
        rejected = await client.arrange(change)
    except UserError as error:
        shell.tell(shell.explain(error), error=True)
        return
    if rejected:
        if screen.is_active and not client.net_error:
            shell.tell(rejection_text(lang, rejected, ()), error=True)
    elif draft and isinstance(change, Say) and change.text == draft.text:
        draft.text = ""
    elif isinstance(change, Handover) and (code := client.lobby.handover):
        link = read_link(client.links[0])._replace(code=code)
        text = lang("Open this on your other device, and show it to nobody else.")
        screen.app.push_screen(LinkBox(lang("Move to another device"), text, str(link)))
