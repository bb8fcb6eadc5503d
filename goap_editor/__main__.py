from goap_editor.cli import main

raise SystemExit(main())
