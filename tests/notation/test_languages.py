"""Clues, headers and colors in each language, and the form of the tables."""

import shutil

import pytest

from keypeg import InputError, read_rows
from keypeg._notation import colors, lexicon

LOCK = "682=1b0w 614=0b1w 206=0b2w 738=0b0w"
PUZZLES = """
    un seul chiffre est bon et à la bonne place | un bon chiffre mais pas à sa place
    | deux chiffres sont corrects mais mal placés | rien n'est correct

    Eine Ziffer stimmt und steht an der richtigen Stelle | eine richtige Zahl an falscher Stelle
    | Zwei Zahlen sind korrekt, aber falsch platziert | Keine der Ziffern stimmt

    un dígito es correcto y está en su lugar | hay un número correcto pero en otro sitio
    | dos cifras correctas, pero mal ubicadas | ningún número es correcto

    um número correto e no lugar certo | um dígito está correto, mas mal posicionado
    | dois algarismos são corretos mas estão fora do lugar | nada está correto

    un numero è corretto e al posto giusto | un numero è giusto ma nella posizione sbagliata
    | due cifre sono corrette, ma fuori posto | niente è corretto

    één cijfer klopt en staat op de juiste plaats | een cijfer is goed, maar verkeerd geplaatst
    | twee cijfers zijn juist maar staan niet op de goede plek | niets is goed

    одна цифра верна и стоит на своём месте | одна цифра верная, но не на своём месте
    | две цифры верны, но стоят не на своих местах | ни одна цифра не верна

    一个数字正确且位置正确 | 1个号码正确但是位置不正确 | 两个数字对但位置都不对 | 没有一个号码正确

    1스트라이크 | 1볼 | 0 스트라이크 2 볼 | 낫싱
""".split("\n\n")


def rows(text, *game):
    return " ".join(map(str, read_rows(text, *game).rows))


@pytest.mark.parametrize("clues", PUZZLES, ids=range(len(PUZZLES)))
@pytest.mark.parametrize("form", ["{} : {}\n", "{}\n{}\n", "{} - {}. "])
@pytest.mark.parametrize("case", [str, str.upper])
def test_clues(clues, form, case):
    pairs = zip(("682", "614", "206", "738"), clues.split("|"), strict=True)
    assert rows(case("".join(form.format(code, c.strip()) for code, c in pairs)), "lock") == LOCK


@pytest.mark.parametrize(
    "clue", ["un chiffre est trop grand", "al menos un número es correcto y bien colocado"]
)
def test_an_unknown_word_is_refused(clue):
    with pytest.raises(InputError, match=r"^row 1: cannot read .* as a reply"):
        read_rows(f"682 {clue}")


@pytest.mark.parametrize(
    "header",
    [
        "Essai;Mal placés;Bien placés",
        "Tipp;Falsche Stelle;Richtige Stelle",
        "Jugada;Blancas;Negras",
        "Palpite;Posição errada;Posição certa",
        "숫자;볼;스트라이크",
        "Poging;Wit;Zwart",
        "推测;白;黑",
    ],
)
def test_headers(header):
    assert rows(f"{header}\n1122;0;1\n1344;1;0", "4x6") == "1122=1b0w 1344=0b1w"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("rouge rouge vert vert 1 noir", "bleu jaune"),
        ("Rot Rot Grün Grün: 1 schwarz, 0 weiß", "Blau Gelb"),
        ("rojo, rojo, verde, verde: 1 negra", "azul amarillo"),
        ("vermelho vermelho verde verde 1 0", "azul amarelo"),
    ],
)
def test_colors(text, answer):
    assert (rows(text), read_rows(text).spell("34")) == ("1122=1b0w", answer)


@pytest.mark.parametrize("language", lexicon.languages())
def test_a_table_has_the_sections_and_keys_of_the_english_one(language):
    english = lexicon.table(lexicon.ENGLISH)
    for section, groups in lexicon.table(language).items():
        assert section in english
        assert section == "colors" or groups.keys() <= english[section].keys()
        assert all(entry for text in groups.values() for entry in lexicon.entries(text))


SWEDISH = """
[numbers]
0 = "ingen"
1 = "en"
2 = "två"

[colors]
red = "röd"
green = "grön"
blue = "blå"
black = "svart/a"

[clues]
good = "rätt"
bad = "fel"
place = "plats"
digit = "siffra, siffror"
is = "är"
in = "på"
but = "men"
"""


@pytest.fixture
def swedish(tmp_path, monkeypatch):
    """The folder of languages has one more file."""
    folder = shutil.copytree(lexicon._FOLDER, tmp_path / "languages")
    (folder / "swedish.toml").write_text(SWEDISH, encoding="utf-8")
    monkeypatch.setattr(lexicon, "_FOLDER", str(folder))
    lexicon.languages.cache_clear()
    colors.hue_of.cache_clear()
    yield
    lexicon.languages.cache_clear()
    colors.hue_of.cache_clear()


def test_one_new_file_adds_a_language(swedish):
    clues = """
        682 en siffra är rätt på rätt plats
        614 en siffra är rätt men på fel plats
        206 två siffror är rätt men på fel plats
        738 ingen siffra är rätt
    """
    assert rows(clues) == LOCK
    reading = read_rows("röd röd grön grön: 1 svart")
    assert (str(reading.rows[0]), reading.spell("3")) == ("1122=1b0w", "blå")


def test_a_clue_that_cannot_be_read_names_the_word_that_no_language_has(cli):
    ran = cli("hint", "682 one number is zorbly and well placed", "738 nothing is correct")
    assert "does not know the word 'zorbly'" in " ".join(ran.err.split())
