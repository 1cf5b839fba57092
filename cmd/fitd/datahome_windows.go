package main

import "github.com/adrg/xdg"

// dataHome returns the folder where programs keep a user's data. Windows has to be asked for it.
func dataHome() string { return xdg.DataHome }
