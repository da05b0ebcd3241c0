"""What the guide says at each step of the first round."""

from durak_tui.text.language import N_

ADVICE = (
    N_(
        "The aim is to get rid of your cards. You are attacked with 6♣. Only a higher club or a"
        " trump beats it, and you have neither: press t to take."
    ),
    N_(
        "Taking cost you your turn. Now 7♠ attacks, and a higher spade covers it. Choose 9♠ "
        "with the arrows and press Enter, or click it."
    ),
    N_(
        "Covered cards leave the game, and everybody draws back up to six. Now you attack. Low "
        "cards are the hardest to lose, so lead 6♣."
    ),
    N_(
        "An attacker may add a card of any rank on the table, or press d to be done. There is a"
        " ten on the table: add 10♦."
    ),
    N_(
        "You drew trumps, marked ★. Hearts are trumps here, and any trump beats any other suit."
        " You have no clubs, so cover with K♥."
    ),
    N_("Your opponent can add cards too. Save your ace of trumps, and cover with K♠."),
)
FREE_PLAY = N_("The stock is gone, so nobody draws. Be the first to run out of cards!")
