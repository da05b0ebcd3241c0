"""What went wrong between a host and a guest, and what to do about it."""

from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean

_WORDS = {
    NetErrorCode.GUEST_TOO_OLD: N_(
        "The host has a newer durak-tui. Upgrade yours, and join again."
    ),
    NetErrorCode.HOST_TOO_OLD: N_("The host has an older durak-tui. Ask them to upgrade it."),
    NetErrorCode.WRONG_CODE: N_(
        "No table here has that code. Check the link, or ask the host for a new one."
    ),
    NetErrorCode.WRONG_ORIGIN: N_(
        "This page is not at the table's own address. A proxy on the way must pass on the Host "
        "header, or the host can name the address with --public-url."
    ),
    NetErrorCode.TABLE_FULL: N_(
        "The table is full. You can watch, or ask the host to free a seat."
    ),
    NetErrorCode.SERIES_OVER: N_(
        "That series is over. Ask the host for its file, or for a new table."
    ),
    NetErrorCode.TOO_MANY_WATCHERS: N_("The table has no room for more watchers. Try again later."),
    NetErrorCode.NO_WATCHING: N_("The host has turned watching off at this table."),
    NetErrorCode.LINK_CHANGED: N_("The host has changed this table's link. Ask for the new one."),
    NetErrorCode.REMOVED: N_(
        "The host has taken you off the table. Ask them before you join again."
    ),
    NetErrorCode.SECOND_WINDOW: N_(
        "Your seat was opened in another window. Play there, or join again to play here."
    ),
    NetErrorCode.HOST_LEFT: N_(
        "The host has left. The same link works again once they run: durak-tui resume"
    ),
    NetErrorCode.TABLE_CLOSED: N_("The host has closed the table. Ask them for a new link."),
    NetErrorCode.TABLE_EXPIRED: N_(
        "Nobody used that table for a long time, so its link has expired."
    ),
    NetErrorCode.NEW_ADDRESS: N_(
        "You have a seat under this code, but at another address. If the host has moved, join "
        "once without --bot to confirm it."
    ),
    NetErrorCode.ALREADY_SERVING: N_(
        "Another server is using this folder. Stop it, or give this one its own DURAK_TUI_HOME."
    ),
    NetErrorCode.RESTARTING: N_("The server has stopped. The table carries on when it is back."),
    NetErrorCode.MALFORMED: N_(
        "The host could not read a message. Upgrade durak-tui on both sides."
    ),
    NetErrorCode.TOO_BIG: N_("A message was over 4 KiB. Send shorter ones."),
    NetErrorCode.TOO_FAST: N_("More than 20 messages were sent in a second. Slow down."),
    NetErrorCode.TOO_SLOW: N_("Your connection fell too far behind the game. Connect again."),
    NetErrorCode.SILENT: N_("The host got no greeting within 10 seconds. Connect again."),
    NetErrorCode.BUSY: N_("Too many people are connecting at once. Try again in a moment."),
    NetErrorCode.ONE_TABLE_ONLY: N_(
        "That address is one person's table. New tables need a server run with: durak-tui serve"
    ),
    NetErrorCode.BAD_PLAN: N_(
        "The server cannot open that table. Choose rules that fit the seats, and built-in bots."
    ),
    NetErrorCode.TOO_MANY_TABLES: N_("The server has no room for another table. Try again later."),
    NetErrorCode.TOO_MANY_NEW_TABLES: N_(
        "Too many tables were opened just now. Try again in a minute."
    ),
    NetErrorCode.CANNOT_SAVE: N_("The host cannot write to its disk. Tell whoever runs it."),
    NetErrorCode.CLUB_LINK: N_(
        "That link is a club's, and no table's. Open it in a browser, or paste it into: "
        "Play with friends, Join a club."
    ),
    NetErrorCode.SIGNED_OUT: N_(
        "This device is signed out. Add it again from another, or ask the club's owner."
    ),
    NetErrorCode.MEMBERS_ONLY: N_("That is for members. Join the club first."),
    NetErrorCode.INVITED_ONLY: N_("This club is by invitation. Ask its owner for a link."),
    NetErrorCode.NAME_TAKEN: N_(
        "That name is taken, or cannot be used. If it is yours, add this device from your other "
        "one, or ask the club's owner."
    ),
    NetErrorCode.NO_SUCH_MEMBER: N_("No other member has that name. Check its spelling."),
    NetErrorCode.NO_SUCH_GAME: N_("There is no such game of yours. Ask its players to share it."),
    NetErrorCode.CODE_SPENT: N_("That link has been used, or has expired. Ask for a new one."),
    NetErrorCode.TOO_MANY_CALLS: N_("Too many requests. Try again in a minute."),
    NetErrorCode.TOO_MANY_MEMBERS: N_(
        "Too many people have joined just now. Try again in an hour."
    ),
    NetErrorCode.TOO_MANY_DEVICES: N_("A member has at most 10 devices. Sign one out first."),
    NetErrorCode.TOO_MANY_GAMES: N_(
        "A member has at most 100 tables, and 10 challenges waiting. Finish or close some first."
    ),
    NetErrorCode.TOO_MANY_REVIEWS: N_("Too many reviews are waiting. Try again in a few minutes."),
    NetErrorCode.REVIEW_FAILED: N_("The review could not be worked out. Try again later."),
    NetErrorCode.NOT_A_CLUB: N_("No club is at that address. A club is run with: durak-tui serve"),
    NetErrorCode.NOT_A_LINK: N_("That is not a link. One looks like http://ADDRESS:3636/#CODE"),
    NetErrorCode.NO_CODE: N_(
        "The link needs its whole code: 12 letters and digits after the #. Copy all of it."
    ),
    NetErrorCode.NOBODY_LISTENING: N_(
        "Nobody answers at that address. Check that the table is open, that you are on the "
        "host's network, and that their firewall lets the port through."
    ),
    NetErrorCode.BAD_CERTIFICATE: N_(
        "No trusted, encrypted connection could be made to that address. Check whether the "
        "link starts with http or https, or tell whoever runs the server."
    ),
    NetErrorCode.EXPIRED_CERTIFICATE: N_(
        "The server's certificate has expired, or this machine's date is wrong. Tell whoever "
        "runs the server."
    ),
    NetErrorCode.UNTRUSTED_CERTIFICATE: N_(
        "The server's certificate is self-signed, or from an authority that this machine does not "
        "know. To trust it, name its file in SSL_CERT_FILE."
    ),
    NetErrorCode.MISNAMED_CERTIFICATE: N_(
        "The server's certificate is for another name. Check the link, or tell whoever runs the "
        "server."
    ),
    NetErrorCode.NO_WEBSOCKETS: N_(
        "The server answers, but a proxy on the way does not pass WebSockets. It must pass on the "
        "Upgrade and Connection headers."
    ),
    NetErrorCode.PROXY_FAILED: N_(
        "The proxy in http_proxy or https_proxy does not answer, or refuses. Check it, or add "
        "this address to no_proxy."
    ),
    NetErrorCode.NOT_A_TABLE: N_(
        "Something answers at that address, but not Durak. Check the link."
    ),
    NetErrorCode.LINE_DOWN: N_(
        "No connection to the host. If their program stopped, they can run: durak-tui resume"
    ),
    NetErrorCode.GARBLED: N_(
        "The host sent something that makes no sense. Upgrade durak-tui on both sides."
    ),
    NetErrorCode.FILE_DIFFERS: N_(
        "The host's file is not the game that you saw. Your own record of the rounds is kept."
    ),
    NetErrorCode.CANNOT_LISTEN: N_(
        "The table cannot listen at that address. Stop what uses it, or change --port or --bind."
    ),
    NetErrorCode.DAMAGED_KEYS: N_(
        "The file that holds this table's link is damaged. Delete it to play on at one keyboard."
    ),
}


def net_error_text(lang: Language, error: NetError) -> str:
    words = lang(_WORDS[error.reason])
    return f"{words} ({clean(error.detail[:200])})" if error.detail else words
