import sys

from parlour.site.cli import main

sys.exit(main())
