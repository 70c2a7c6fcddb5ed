from phasekeeper.cli import main

main()
