import pytest

from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link, new_code, read_base, read_link

LINK = Link("http://192.168.1.20:3636/", "7KQM3XHD9B01")


@pytest.mark.parametrize(
    "pasted",
    [
        "http://192.168.1.20:3636/#7KQM-3XHD-9B01",
        "  HTTP://192.168.1.20:3636/#7kqm-3xhd-9b01\r\n",
        "192.168.1.20:3636#7KQM3XHD9B01",
        "http://192.168.1.20:3636/#7kqm 3xhd 9bol",
        "http://192.168.1.20:3636/#7KQM–3XHD‑9B01",
        "http://192.168.1.20:3636/#7КQМ-3ХНD-9ВО1",
        "http://192.168.1.20:3636/%237KQM-3XHD-9B01",
        "http://192.168.1.20:3636/?utm_source=chat#7KQM-3XHD-9B01",
        "http://192.168.1.20:3636/#7KQM-3X\nHD-9B01",
        "\ufeff«http://192.168.1.20:3636/#7KQM-3XHD-9B01».",
        "Come and play: <http://192.168.1.20:3636/#7KQM-3XHD-9B01> at 8",
        'durak-tui join "http://192.168.1.20:3636/#7KQM-3XHD-9B01"',
        "http://192.168.1.20:3636/7KQM-3XHD-9B01",
        "http://192.168.1.20:3636//7KQM-3XHD-9B01?utm_source=chat",
        "http://192.168.1.20:3636/#7KQM-3XHD-9B01?utm_source=chat",
        "http://192.168.1.20:3636/#7KQM-3XHD-9B01&fbclid=x",
        "https://l.example/l.php?u=http%3A%2F%2F192.168.1.20%3A3636%2F%237KQM-3XHD-9B01&h=AT0",
        "https://l.example/?u=http%253A%252F%252F192.168.1.20%253A3636%252F%25237KQM-3XHD-9B01",
        "https://l.example/url?q=http://192.168.1.20:3636/%237KQM-3XHD-9B01&sa=D",
        "link:http://192.168.1.20:3636/#7KQM-3XHD-9B01",
        "link:192.168.1.20:3636/#7KQM-3XHD-9B01",
        "_http://192.168.1.20:3636/#7KQM-3XHD-9B01_",
        "_192.168.1.20:3636/#7KQM-3XHD-9B01_",
        "[table](http://192.168.1.20:3636/#7KQM-3XHD-9B01)",
    ],
)
def test_a_link_is_read_as_people_paste_it(pasted):
    assert read_link(pasted) == LINK


@pytest.mark.parametrize("base", ["https://example.org/club/durak/", "http://[fd00::1]:3636/"])
def test_a_link_reads_back(base):
    link = Link(base, new_code())
    assert read_link(str(link)) == link
    assert read_base(base.rstrip("/")) == base


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("", NetErrorCode.NOT_A_LINK),
        ("7KQM-3XHD-9B01", NetErrorCode.NOT_A_LINK),
        ("game.jsonl", NetErrorCode.NOT_A_LINK),
        ("http://host:99999/#7KQM-3XHD-9B01", NetErrorCode.NOT_A_LINK),
        ("http://a..b/#7KQM-3XHD-9B01", NetErrorCode.NOT_A_LINK),
        ("a" * 10**6, NetErrorCode.NOT_A_LINK),
        ("http://192.168.1.20:3636/", NetErrorCode.NO_CODE),
        ("http://192.168.1.20:3636/#7KQM-3XHD", NetErrorCode.NO_CODE),
        ("http://192.168.1.20:3636/#7KQM-3XHD-9B012", NetErrorCode.NO_CODE),
    ],
    ids=lambda value: str(value)[:45],
)
def test_what_is_not_a_link_says_why(pasted, reason):
    with pytest.raises(NetError) as caught:
        read_link(pasted)
    assert caught.value.reason is reason


def test_a_code_has_sixty_bits():
    codes = [new_code() for _ in range(2000)]
    assert [len({code[at] for code in codes}) for at in range(len(codes[0]))] == [32] * 12
