from hostconsole.cli import main

raise SystemExit(main())
