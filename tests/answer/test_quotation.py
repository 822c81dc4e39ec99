from klinrek.answer.quotation import quotation
from samples import patient_unit

APPENDIX = "Приложение В. Информация для пациента"


def test_a_patients_list_is_quoted_under_its_heading():
    passage = patient_unit("foods", text="– лунный сыр", path=[APPENDIX, "Список запрещённых продуктов:"])
    assert quotation(passage) == "Список запрещённых продуктов:\n«– лунный сыр»"


def test_the_title_of_the_appendix_is_not_repeated():
    assert quotation(patient_unit("sleep", text="Спите.", path=[APPENDIX])) == "«Спите.»"
