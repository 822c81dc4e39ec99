# Гибридный поиск: к поиску по словам добавляется поиск по смыслу. По умолчанию он выключен.
# Чтобы включить его, уберите «# » в начале трёх строк одного из вариантов и выполните сборку.

# Модель на этом компьютере (нужно pip install 'klinrek[embeddings]'):
# embeddings:
#   provider: local
#   model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

# GigaChat (ключ берётся из переменной GIGACHAT_CREDENTIALS; тексты и вопросы уходят в этот сервис):
# embeddings:
#   provider: gigachat
#   model: Embeddings
