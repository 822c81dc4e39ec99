import pytest

from klinrek.base.register import drug_names
from klinrek.errors import KlinrekError


def names_with(base, content):
    base.config.mkdir(exist_ok=True)
    (base.config / "drugs.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return [each.name for each in drug_names(base).find("Дают лунавит с ночной солью; завод закрыт.")]


@pytest.mark.parametrize(
    "content",
    [
        "лунавит\nночная соль",
        "\ufeffЛУНАВИТ®\r\n\r\n  Ночная  соль \r\n",
        "name\nЛунавит + ночная соль\n",
        "Реестр на январь;;\n;;\nМНН;Торговое наименование;Наименование производителя\nночная соль;Лунавит;Завод\n",
        "Названия препаратов;\nМНН;Торговое наименование\nночная соль;Лунавит\n",
        'Maker,INN\nЗавод,"лунавит (таблетки), ночная соль"\n',
        "sep=\t\n№\tПрепарат\n1\tЛунавит\n2\tНочная соль\n",
    ],
)
def test_a_register_as_people_save_it(base, content):
    assert names_with(base, content) == ["лунавит", "ночная соль"]


@pytest.mark.parametrize(
    ("content", "cause"), [("лунавит;завод\n", "none is headed"), ("лунавит".encode("cp1251"), "not UTF-8")]
)
def test_an_unclear_register_is_refused(base, content, cause):
    with pytest.raises(KlinrekError, match=rf"drugs\.csv: .*{cause}"):
        names_with(base, content)
