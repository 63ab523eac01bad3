package main

import (
	"cmp"
	"fmt"
	"reflect"

	"meno/internal/platform/config"
)

// settingFlags is a struct for kong with a *string for each setting, made from the table so that
// there is no second list to keep in step.
type settingFlags struct{ value reflect.Value }

func newSettingFlags() settingFlags {
	var fields []reflect.StructField
	for _, s := range config.Settings() {
		tag := fmt.Sprintf("name:%q group:%q help:%q placeholder:%q", s.Flag(), s.Group, s.Help+" ($"+s.Name+")", cmp.Or(s.Default, "…"))
		fields = append(fields, reflect.StructField{Name: s.Name, Type: reflect.TypeFor[*string](), Tag: reflect.StructTag(tag)})
	}
	return settingFlags{reflect.New(reflect.StructOf(fields))}
}

func (f settingFlags) pointer() any { return f.value.Interface() }

// load reads the settings: flags first, then the environment, then .env.
func (f settingFlags) load(c console) (config.Config, error) {
	given := config.Source{}
	for field, value := range f.value.Elem().Fields() {
		if !value.IsNil() {
			given[field.Name] = value.Elem().String()
		}
	}
	file, err := config.File(".env")
	if err != nil {
		return config.Config{}, err
	}
	return config.Load(given, config.Environment(c.environ), file)
}
