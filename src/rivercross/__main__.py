from rivercross.cli import main

main()
