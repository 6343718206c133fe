"""The column names, categories and classes of each sample and generator, by language.

Within one table no two words share a translation, and no translation is another of its words.
"""

_YES = {"Yes": "Sí"}
_WEATHER = _YES | {
    "day": "día",
    "outlook": "cielo",
    "temperature": "temperatura",
    "humidity": "humedad",
    "wind": "viento",
    "play": "jugar",
    "Sunny": "Soleado",
    "Overcast": "Nublado",
    "Rain": "Lluvia",
    "Hot": "Calurosa",
    "Mild": "Templada",
    "Cool": "Fresca",
    "High": "Alta",
    "Weak": "Débil",
    "Strong": "Fuerte",
}

_SPANISH = {
    "popcorn": _YES
    | {"popcorn": "palomitas", "soda": "refresco", "age": "edad", "loves_cool_as_ice": "adora_cool_as_ice"},
    "tennis": _WEATHER,
    "tennis_numeric": _WEATHER,
    "loan": _YES
    | {
        "home_owner": "casa_propia",
        "marital_status": "estado_civil",
        "annual_income": "ingreso_anual",
        "defaulted": "impago",
        "Single": "Soltero",
        "Married": "Casado",
        "Divorced": "Divorciado",
    },
    "restaurant": _YES
    | {
        "alternate": "alternativa",
        "fri_sat": "vie_sáb",
        "hungry": "hambre",
        "patrons": "clientes",
        "price": "precio",
        "raining": "llueve",
        "reservation": "reserva",
        "type": "tipo",
        "wait_estimate": "espera_estimada",
        "will_wait": "esperará",
        "None": "Ninguno",
        "Some": "Algunos",
        "Full": "Lleno",
        "French": "Francés",
        "Italian": "Italiano",
        "Thai": "Tailandés",
        "Burger": "Hamburguesería",
    },
    "ten_points": {"positive": "positivo", "negative": "negativo"},
    "doses": {"dose": "dosis", "effect": "efecto"},
    "greedy_trap": _YES | {"milk": "leche", "lemon": "limón", "sugar": "azúcar", "tasty": "sabroso"},
    "iris": {
        "sepal_length": "largo_sépalo",
        "sepal_width": "ancho_sépalo",
        "petal_length": "largo_pétalo",
        "petal_width": "ancho_pétalo",
        "species": "especie",
    },
    "penguins": {
        "island": "isla",
        "bill_length_mm": "largo_pico_mm",
        "bill_depth_mm": "alto_pico_mm",
        "flipper_length_mm": "largo_aleta_mm",
        "body_mass_g": "masa_corporal_g",
        "sex": "sexo",
        "species": "especie",
        "female": "hembra",
        "male": "macho",
        "Adelie": "Adelia",
        "Chinstrap": "Barbijo",
        "Gentoo": "Papúa",
    },
    "diabetes": {"age": "edad", "sex": "sexo", "bmi": "imc", "bp": "presión", "progression": "progresión"},
    **{shape: {"class": "clase"} for shape in ("moons", "circles", "xor", "blobs", "diagonal")},
}

TRANSLATIONS = {"es": _SPANISH}
