import json
import unicodedata
import warnings

import pytest

from gridwise import GridError
from gridwise.reading.source import Document, FormatWarning
from gridwise.reading.wordlists import clued_list, named_lists, read_words

pytestmark = pytest.mark.filterwarnings("error")

WORDS = ["cat", "ice cream", "T-Rex", "café"]
LINES = "".join(f"{word}\n" for word in WORDS)


def each(pattern):
    return "".join(pattern.format(word=w, n=n) + "\n" for n, w in enumerate(WORDS, 1))


def read(text, **options):
    return read_words(text.encode(), **options)


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES + "cat\n" + unicodedata.normalize("NFD", "café"),
        "\n" + LINES.replace("\n", " \r\n\r\n"),
        LINES.replace(" ", "\u00a0 "),
        *(gap.join(WORDS) for gap in (",", ", ", ";", "\t", " | ", ",\n", " • ", "、")),
        "cat, ice cream\nT-Rex; café,\n",
        "cat, ice cream, T-Rex, and café.",
        "1. cat, 2. ice cream, 3. T-Rex, 4. café",
        "1. cat  2. ice cream\n3. T-Rex  4. café",
        "cat      ice cream\nT-Rex    café\n",
        '"cat","ice cream"\n"T-Rex","café"\n',
        "“cat”, “ice cream”, ‘T-Rex’, 'café'",
        *map(
            each,
            [
                "- {word}",
                "* {word}",
                "•\t{word}",
                "•{word}",
                "-{word}",
                "- [ ] {word}",
                '"{word}",',
            ],
        ),
        *map(each, ["{n}. {word}", "{n}) {word}", "({n}) {word}", "{n}.{word}", "{n} {word}"]),
        *map(each, ["{n}.\t{word}", "{n} - {word}", ",{word},,", "| {word} |", "#{n} {word}"]),
        "a) cat\nb) ice cream\nc) T-Rex\nd) café\n",
        "A. cat\nB. ice cream\nC. T-Rex\nD. café\n",
        '["cat", "ice cream", "T-Rex", "caf\\u00e9", "cat", ""]',
        "words = ['cat', 'ice cream', 'T-Rex', 'café',]",
        '{"grid": ["AB"], "words": ["cat", "ice cream", {"word": "T-Rex"}, ["café"]]}',
    ],
)
def test_ordinary_forms_read_like_a_clean_list(text):
    assert read(text) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "Words\n" + LINES,
        "Word list\n" + LINES,
        "Spelling words:\n" + LINES,
        "# Week 3\n" + LINES,
        "Week 3\n======\n" + LINES,
        "Week 3\n" + each("- {word}"),
        "Week 3: " + ", ".join(WORDS),
        "word,clue\n" + each('{word},"it is, {n}"'),
        "No.;Word;Notes\n" + each("{n};{word};x"),
        "| Word | Clue |\n|---|---|\n" + each("| {word} | a thing, or so |"),
        each("{n},{word}"),
        each("{word}\t{n}00"),
        ",0\n" + each("{n},{word}"),
    ],
)
def test_headings_and_other_columns_are_skipped_with_a_notice(text):
    with pytest.warns(FormatWarning):
        assert read(text) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["word", "play"],
        ["Word", "Play"],
        ["ice cream"],
        ["3D", "7-Up", "101 Dalmatians", "3.14", "E. coli", "C#", "don't"],
        ["123", "456"],
        ["salt and pepper", "and"],
        ["</script>", "[bold]x", "=SUM(A1)", "-ing", "+1"],
        ["किताब", "שלום", "👍🏽"],
    ],
)
def test_entries_stay_as_typed(words):
    assert read("\n".join(words)) == words


def test_the_header_of_a_csv_file(tmp_path):
    (tmp_path / "list.csv").write_text("word\ncat\ndog\n")
    with pytest.warns(FormatWarning, match="under 'word'"):
        assert read_words(tmp_path / "list.csv") == ["cat", "dog"]


def test_a_line_set_apart_may_be_a_title():
    with pytest.warns(FormatWarning, match="read 'Pets' as a word"):
        assert read("Pets\n\ncat\ndog\n") == ["Pets", "cat", "dog"]


def test_words_with_spaces_between_need_a_format():
    with pytest.raises(GridError, match="one phrase or several words"):
        read("cat dog fish\n")
    with pytest.warns(FormatWarning, match="one phrase"):
        assert len(read("cat dog fish\ncow emu bee\n")) == 2
    assert read("cat dog fish\n", format="spaces") == ["cat", "dog", "fish"]
    assert read("1. ready, go\n", format="lines") == ["1. ready, go"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "no words"),
        ("[]", "no words"),
        ('["cat", "do', "cut off"),
        ('[["cat", "a pet"]]', "entry 0"),
        ("cat,a small pet\ndog,it barks at you\nfish,swims in the sea\n", "clues"),
    ],
)
def test_bad_lists(text, message):
    with pytest.raises(GridError, match=message):
        read(text)


def test_a_dictionary(shared):
    path = shared / "data" / "enable2k.txt"
    assert read_words(path) == path.read_text().split()


def lists(text, name="", **options):
    return named_lists(Document(text.encode(), name), **options)


CLUES = {"cat": "a pet, with whiskers", "ice cream": "cold: and sweet", "T-Rex": "big"}


@pytest.mark.parametrize(
    "pattern", ["{}: {}", "{} - {}", "{} = {}", "- {}: {}", "{}\t{}", "{};{}", '{},"{}"']
)
@pytest.mark.parametrize("clues", [None, True])
def test_clues(pattern, clues):
    text = "Title: Things\n" + "".join(pattern.format(*pair) + "\n" for pair in CLUES.items())
    assert clued_list(Document(text.encode()), clues=clues) == ("Things", list(CLUES), CLUES)


def test_two_plain_columns_are_clues_in_a_sheet_or_on_request():
    text, pairs = (
        "gatto,cat\ncane,dog\npesce,fish\n",
        {"gatto": "cat", "cane": "dog", "pesce": "fish"},
    )
    assert lists(text, "a.csv") == lists(text, clues=True) == [("", list(pairs), pairs)]
    assert len(lists(text)[0].words) == len(lists(text, "a.csv", clues=False)[0].words) == 6


@pytest.mark.parametrize(
    "text",
    [
        "theme,word\nPets,cat\nPets,dog\nFarm,cow\n",
        "Word;Topic\ncat;Pets\ncow;Farm\ndog;Pets\n",
        "Category,Word\nPets,cat\n,dog\nFarm,cow\n",
        'Theme,Words\nPets,"cat, dog"\nFarm,cow\n',
        "Pets:\ncat\ndog\n\nFarm:\ncow\n",
        "# Pets\ncat, dog\n# Farm\ncow,\n",
    ],
)
def test_themes(text):
    assert lists(text) == [("Pets", ["cat", "dog"], {}), ("Farm", ["cow"], {})]


def quietly(text, **options):
    with warnings.catch_warnings(action="ignore"):
        return read(text, **options)


PETS = ["cat", "dog", "fish"]


@pytest.mark.parametrize(
    "text",
    [
        "3\ncat/SM\ndog/S po:noun\nfish\n",
        "3 # approximate\n\tA comment\ncat/1,2\tst:cat\n# More\ndog po:noun\nfish/Aa\n",
        "3\ncat\ndog\nfish\n",
        "cat 912\ndog 51\nfish 7\n",
        "    912 cat\n     51 dog\n      7 fish\n",
        "912\tcat\n51\tdog\n7\tfish\n",
        "cat 5\ndog 9\nfish 7\n",
        "cat 1,912\ndog 1,051\nfish 7\n",
        "cat\t1,912\ndog\t1,051\nfish\t7\n",
        "cat 0.5\ndog 0.25\nfish 1e-05\n",
        "1 cat 912 0.5\n2 dog 51 0.3\n3 fish 7 0.1\n",
        "word count\ncat 912\ndog 51\nfish 7\n",
        "cat,912\ndog,51\nfish,7\n",
        "cat: 912\ndog: 51\nfish: 7\n",
        "cat (912)\ndog (51)\nfish (7)\n",
        '{"cat": 912, "dog": 51, "fish": 7}',
        "rank,lemma,pos,freq\n1,cat,n,912\n2,dog,n,51\n3,fish,v,7\n",
        "englisch;deutsch\ncat;Katze\ndog;Hund\nfish;Fisch\n",
        "Details,,Values\nenglish,german,n\ncat,Katze,1\ndog,Hund,1\nfish,Fisch,2\nTotal,,4\n",
        "beast,legs\ncat,4\ndog,4\nfish,0\n",
        "Beast\tHome\ncat\tsofa\ndog\tyard\nfish\tbowl\n",
        "My pets,,\nseq,beast,home\n1,cat,sofa\n2,dog,yard\n3,fish,bowl\n",
        "name,about\ncat,it sits on you\ndog,it barks at you\nfish,it swims all day\n",
        "cat*\ndog\nfish**\n\n* sleeps a lot\n** needs no walk\n",
        "cat†\ndog [1]\nfish²\n",
        "cat, dog*, fish\n",
    ],
)
def test_published_lists(text):
    assert quietly(text) == PETS


@pytest.mark.parametrize(
    "words",
    [
        ["Paris", "Washington, D.C."],
        ["Abba", "Earth, Wind & Fire", "Queen"],
        ["12,345", "678", "1,000,000"],
        ["12,345", "67,890"],
        ["12,345"],
        ["20,000 Leagues", "Emma"],
        ["Apollo 11", "Area 51", "Catch 22"],
        ["Star Wars: Andor", "Up", "Jaws"],
        ["M*A*S*H", "A*", "m²", "AC/DC"],
    ],
)
def test_one_entry_a_line_stays_whole(words):
    assert quietly("\n".join(words)) == words


def test_a_column_by_name_or_number():
    text = "it,English,n\ngatto,cat,1\ncane,dog,1\npesce,fish,2\n"
    assert (
        read(text, column="english") == quietly(text, column=2) == quietly(text, column="2") == PETS
    )
    assert read("aa,bb\ngatto,cat\ncane,dog\npesce,fish\n", column="BB") == PETS
    assert read("gatto,cat\ncane,dog\n", column="all") == ["gatto", "cat", "cane", "dog"]
    for column in ("french", 0, 4):
        with pytest.raises(GridError, match="no column"):
            read(text, column=column)


@pytest.mark.parametrize("text", ["word\n", "word,clue\n", "Italian;English\n"])
def test_a_header_alone_is_an_empty_sheet(text):
    with pytest.raises(GridError, match="no words"):
        lists(text, "list.csv")


def test_json_with_clues_or_themes():
    assert lists(json.dumps(CLUES)) == [("", list(CLUES), CLUES)]
    text = json.dumps({"Pets": PETS, "Farm": [{"word": "cow", "clue": "moo"}]})
    assert lists(text) == [("Pets", PETS, {}), ("Farm", ["cow"], {"cow": "moo"})]
    assert read(text, case=2) == ["cow"]


def test_a_frequency_list_may_count_anything():
    words = ["the", ",", "of", '"', "'s", "1st", "ice cream", "10", "and", "to", "in"]
    counted = list(zip(words, range(99, 0, -1), strict=False))
    assert quietly("".join(f"{word} {count}\n" for word, count in counted)) == words


def test_columns_of_different_things_under_unknown_names_need_a_choice():
    text = "słowo,znaczenie,uwagi\nkot,cat,\npies,dog,\nryba,fish,woda\n"
    with pytest.raises(GridError, match="column="):
        lists(text, "list.csv")
    assert read(text, column="znaczenie") == PETS


@pytest.mark.parametrize("first", ["baffle,type", "word,weeping", "English,limmer"])
def test_one_name_among_like_words_is_no_header(first):
    (found,) = lists(f"{first}\ncat,dog\nfish,cow\n", "a.csv", clues=False)
    assert found.words == [*first.split(","), *PETS, "cow"]


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("word,gloss\ncat,gatto\ndog,cane\nfish,pesce\n", None),
        ("word,gloss\ncat,it sits on you\ndog,it barks at you\nfish,it swims all day\n", False),
    ],
)
def test_one_name_is_a_header_if_the_columns_have_roles(text, clues):
    assert lists(text, "a.csv", clues=clues)[0].words == PETS


def test_a_heading_does_not_count_as_a_plain_line():
    assert quietly("Word list\ncat, dog, fish\ncow\n") == [*PETS, "cow"]


def test_a_theme_is_the_same_in_any_case():
    text = "theme,word\nFruit,fig\nFarm,cow\nFRUIT,plum\n"
    assert lists(text) == [("Fruit", ["fig", "plum"], {}), ("Farm", ["cow"], {})]
