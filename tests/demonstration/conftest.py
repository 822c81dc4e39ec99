import sys

from needs import ROOT

sys.path.append(str(ROOT))
