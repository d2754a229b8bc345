from kayo.cli.app import main

main()
