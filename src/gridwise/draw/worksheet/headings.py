"""The few words on a worksheet that are not the user's. The translations are model-written."""

from typing import NamedTuple


class Headings(NamedTuple):
    title: str
    name: str
    answers: str
    message: str


_HEADINGS = {
    "en": ("Word search", "Name", "Answers", "The first unused letters spell a message"),
    "ar": ("البحث عن الكلمات", "الاسم", "الحل", "الرسالة المخفية في أول الحروف المتبقية"),
    "de": ("Wortsuche", "Name", "Lösung", "Die ersten übrigen Buchstaben ergeben die Botschaft"),
    "el": ("Κρυπτόλεξο", "Όνομα", "Λύση", "Τα πρώτα γράμματα που περισσεύουν κρύβουν ένα μήνυμα"),
    "es": ("Sopa de letras", "Nombre", "Solución", "Las primeras letras libres forman un mensaje"),
    "fr": ("Mots mêlés", "Nom", "Solution", "Les premières lettres restantes forment un message"),
    "he": ("תפזורת", "שם", "פתרון", "האותיות הראשונות שנותרו יוצרות מסר"),
    "hi": ("शब्द खोज", "नाम", "उत्तर", "शुरू के बचे हुए अक्षरों से एक संदेश बनता है"),
    "it": ("Parole intrecciate", "Nome", "Soluzione", "Le prime lettere rimaste formano una frase"),
    "nl": ("Woordzoeker", "Naam", "Oplossing", "De eerste overgebleven letters vormen een bericht"),
    "pl": ("Wykreślanka", "Imię", "Rozwiązanie", "Pierwsze nieużyte litery tworzą hasło"),
    "pt": ("Caça-palavras", "Nome", "Solução", "As primeiras letras livres formam uma mensagem"),
    "ru": ("Поиск слов", "Имя", "Ответы", "Из первых оставшихся букв сложится послание"),
    "tr": ("Kelime avı", "Adı", "Cevaplar", "Kalan ilk harfler bir mesaj oluşturur"),
    "uk": ("Пошук слів", "Ім’я", "Відповіді", "З перших невикористаних літер складеться послання"),
}


def headings(language: str | None) -> Headings:
    """English stands in for a language that is not here."""
    return Headings(*_HEADINGS.get(language or "en", _HEADINGS["en"]))
