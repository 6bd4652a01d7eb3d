from amiga.cli import main

main()
