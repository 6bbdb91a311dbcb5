from code9cli.cli.main import main

if __name__ == "__main__":
    main()
