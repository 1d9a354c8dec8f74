from tapmine.cli import main

main()
