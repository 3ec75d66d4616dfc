from hypothesis import settings
from threadpoolctl import threadpool_limits

import svm_core  # noqa: F401  (loads the BLAS libraries that the next line limits)

threadpool_limits(1)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
