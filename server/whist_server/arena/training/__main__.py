import sys

from . import save, train

save(train(book_deals=5000, rounds=70, batch=6000, seed=1), sys.argv[1])
